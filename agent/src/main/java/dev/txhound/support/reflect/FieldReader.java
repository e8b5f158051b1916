package dev.txhound.support.reflect;

import static dev.txhound.support.reflect.Getters.get;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a private field by name. Unlike a getter, that takes no lock and runs no host code. */
public final class FieldReader {
  private final ClassValue<Optional<Field>> fields;

  public FieldReader(String name) {
    fields =
        new ClassValue<>() {
          @Override
          protected Optional<Field> computeValue(Class<?> type) {
            try {
              Field field = type.getDeclaredField(name);
              return field.trySetAccessible() ? Optional.of(field) : Optional.empty();
            } catch (NoSuchFieldException | LinkageError e) {
              return type.getSuperclass() == null ? Optional.empty() : get(type.getSuperclass());
            }
          }
        };
  }

  /** Null if the class has none that can be read. */
  public static @Nullable Field declaredBy(Class<?> type, String name) {
    return new FieldReader(name).fields.get(type).orElse(null);
  }

  public boolean existsIn(Object owner) {
    return fields.get(owner.getClass()).isPresent();
  }

  /** Does nothing if there is no such field. */
  public void write(Object owner, Object value) throws IllegalAccessException {
    Field field = fields.get(owner.getClass()).orElse(null);
    if (field != null) {
      field.set(owner, value);
    }
  }

  /** Null also if there is no such field. */
  public @Nullable Object read(@Nullable Object owner) {
    Field field = owner == null ? null : fields.get(owner.getClass()).orElse(null);
    return field == null || owner == null ? null : read(field, owner);
  }

  /** The values of its instance fields, inherited ones too, whose names pass. */
  public static List<@Nullable Object> valuesOf(Object owner, Predicate<String> names) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Class<?> type = owner.getClass(); type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && names.test(field.getName())
            && field.trySetAccessible()) {
          values.add(read(field, owner));
        }
      }
    }
    return values;
  }

  public static @Nullable Object read(Field accessible, Object owner) {
    try {
      return accessible.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }
}
