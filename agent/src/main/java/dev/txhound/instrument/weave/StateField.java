package dev.txhound.instrument.weave;

import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The field that a class gets as it loads, if a hook in it takes {@link Operand#STATE}. Of several
 * in an object's hierarchy only the nearest is filled, so the hooks of a base class must read that.
 */
public final class StateField {
  static final String NAME = "txhound$state";

  private static final ClassValue<Optional<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          try {
            if (FieldAdder.gaveState(type.getClassLoader(), type.getName().replace('.', '/'))) {
              Field field = type.getDeclaredField(NAME);
              return field.trySetAccessible() ? Optional.of(field) : Optional.empty();
            }
          } catch (NoSuchFieldException | LinkageError fieldOfAnAbsentLibrary) {
            return Optional.empty();
          }
          return type.getSuperclass() == null ? Optional.empty() : get(type.getSuperclass());
        }
      };

  private StateField() {}

  /** Null if the object has none, so that a map must stand in. */
  public static @Nullable Field of(Object owner) {
    return FIELDS.get(owner.getClass()).orElse(null);
  }
}
