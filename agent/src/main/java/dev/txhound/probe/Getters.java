package dev.txhound.probe;

import java.lang.reflect.Method;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a library's getter by name, since the agent cannot see the library's classes. */
public final class Getters {
  private Getters() {}

  /** Null for a null owner. */
  public static @Nullable Object get(@Nullable Object owner, String name)
      throws ReflectiveOperationException {
    if (owner == null) {
      return null;
    }
    Method getter = accessible(owner.getClass(), name);
    if (getter == null) {
      throw new NoSuchMethodException(name);
    }
    return getter.invoke(owner);
  }

  /** In a named module, only an exported supertype's declaration may be callable. */
  private static @Nullable Method accessible(Class<?> type, String name) {
    try {
      Method method = type.getMethod(name);
      if (method.trySetAccessible()) {
        return method;
      }
    } catch (NoSuchMethodException e) {
      return null;
    }
    return Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
        .map(supertype -> accessible(supertype, name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
