package dev.txhound.support.reflect;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a library's method by name, since the agent cannot see the library's classes. */
public final class Getters {
  /** By name, and by the argument's type if there is one. */
  private static final ClassValue<Map<Object, Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<Object, Method> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Getters() {}

  /** Null for a null owner. */
  public static @Nullable Object get(@Nullable Object owner, String name)
      throws ReflectiveOperationException {
    return owner == null ? null : find(owner.getClass(), name, name).invoke(owner);
  }

  /** The same with one argument. */
  public static <T> @Nullable Object get(
      @Nullable Object owner, String name, Class<T> type, T argument)
      throws ReflectiveOperationException {
    return owner == null
        ? null
        : find(owner.getClass(), Map.entry(name, type), name, type).invoke(owner, argument);
  }

  /** Calls a static method. */
  public static @Nullable Object ofClass(Class<?> type, String name)
      throws ReflectiveOperationException {
    return find(type, name, name).invoke(null);
  }

  /** False for a null owner. */
  public static boolean is(@Nullable Object owner, String name)
      throws ReflectiveOperationException {
    return Boolean.TRUE.equals(get(owner, name));
  }

  private static Method find(Class<?> type, Object key, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Map<Object, Method> known = METHODS.get(type);
    Method method = known.get(key);
    if (method == null) {
      method = accessible(type, name, parameters);
      if (method == null) {
        throw new NoSuchMethodException(name);
      }
      known.put(key, method);
    }
    return method;
  }

  /** In a named module, only an exported supertype's declaration may be callable. */
  private static @Nullable Method accessible(Class<?> type, String name, Class<?>[] parameters) {
    try {
      Method method = type.getMethod(name, parameters);
      if (method.trySetAccessible()) {
        return method;
      }
    } catch (NoSuchMethodException e) {
      return null;
    }
    return Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
        .map(supertype -> accessible(supertype, name, parameters))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
