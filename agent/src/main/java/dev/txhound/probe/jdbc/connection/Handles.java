package dev.txhound.probe.jdbc.connection;

import static dev.txhound.reflect.Getters.get;

import dev.txhound.stack.Origins;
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

  private Handles() {}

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
