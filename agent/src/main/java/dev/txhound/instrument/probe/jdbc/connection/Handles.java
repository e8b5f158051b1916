package dev.txhound.instrument.probe.jdbc.connection;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.analysis.stack.Origins;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Finds the driver's connection inside a pool's handle or any other wrapper. It reads fields, since
 * any call could make a lazy wrapper fetch a connection.
 */
final class Handles {
  private static final int MAX_OBJECTS = 200;
  private static final int LONGEST_PATH = 3;

  private static final ClassValue<List<Field>> REFERENCES =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          // The JDK's collections and a pool itself lead to other people's connections.
          if (Origins.isJdks(type.getClassLoader())
              || DataSource.class.isAssignableFrom(type)
              || ClassLoader.class.isAssignableFrom(type)
              || Thread.class.isAssignableFrom(type)
              || type.isArray()) {
            return List.of();
          }
          List<Field> fields = new ArrayList<>(get(type.getSuperclass()));
          try {
            for (Field field : type.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())
                  && !field.getType().isPrimitive()
                  && field.trySetAccessible()) {
                fields.add(field);
              }
            }
          } catch (LinkageError fieldOfAnAbsentLibrary) {
            // The superclass's fields may still lead there.
          }
          return fields;
        }
      };

  /** For each class of handles, the fields that led to a driver's connection. Empty if none do. */
  private static final ClassValue<AtomicReference<@Nullable List<Field>>> PATHS =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable List<Field>> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private Handles() {}

  /** What this handle has where the last of its class had its connection. Null if nothing. */
  static @Nullable Object alongLastPath(Object handle) throws IllegalAccessException {
    List<Field> path = PATHS.get(handle.getClass()).get();
    Object reached = path == null || path.isEmpty() ? null : handle;
    for (int i = 0; path != null && reached != null && i < path.size(); i++) {
      Field field = path.get(i);
      reached = field.getDeclaringClass().isInstance(reached) ? field.get(reached) : null;
    }
    return reached;
  }

  static void notePath(Object handle, Connection inside) throws IllegalAccessException {
    AtomicReference<@Nullable List<Field>> known = PATHS.get(handle.getClass());
    if (known.get() == null) {
      known.set(pathTo(inside, handle, LONGEST_PATH));
    }
  }

  private static List<Field> pathTo(Connection inside, Object owner, int steps)
      throws IllegalAccessException {
    List<Field> shortest = List.of();
    for (Field field : steps == 0 ? List.<Field>of() : REFERENCES.get(owner.getClass())) {
      Object value = field.get(owner);
      if (value == inside) {
        return List.of(field);
      }
      // A class of another loader would be kept alive.
      List<Field> rest =
          value == null || value.getClass().getClassLoader() != owner.getClass().getClassLoader()
              ? List.of()
              : pathTo(inside, value, steps - 1);
      if (!rest.isEmpty() && (shortest.isEmpty() || rest.size() + 1 < shortest.size())) {
        shortest = new ArrayList<>(rest);
        shortest.add(0, field);
      }
    }
    return shortest;
  }

  /** The nearest object inside the handle that passes the test, or null. */
  static @Nullable Connection nearest(Object handle, Predicate<Connection> test)
      throws IllegalAccessException {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> reached = new ArrayDeque<>();
    seen.add(handle);
    for (Object owner = handle;
        owner != null && seen.size() < MAX_OBJECTS;
        owner = reached.poll()) {
      for (Object value : referencesOf(owner)) {
        if (value instanceof Connection && value != handle && test.test((Connection) value)) {
          return (Connection) value;
        }
        if (value != null && leadsOn(value) && seen.add(value)) {
          reached.add(value);
        }
      }
    }
    return null;
  }

  private static boolean leadsOn(Object value) {
    return Proxy.isProxyClass(value.getClass()) || !REFERENCES.get(value.getClass()).isEmpty();
  }

  private static List<@Nullable Object> referencesOf(Object owner) throws IllegalAccessException {
    List<@Nullable Object> values = new ArrayList<>();
    if (Proxy.isProxyClass(owner.getClass())) {
      values.add(Proxy.getInvocationHandler(owner));
      return values;
    }
    for (Field field : REFERENCES.get(owner.getClass())) {
      Object value = field.get(owner);
      values.add(value instanceof AtomicReference ? ((AtomicReference<?>) value).get() : value);
    }
    return values;
  }
}
