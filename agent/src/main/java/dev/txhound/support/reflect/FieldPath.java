package dev.txhound.support.reflect;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a chain of private fields, given as {@code "a.b.c"}. */
public final class FieldPath {
  private final List<FieldReader> fields;

  public FieldPath(String path) {
    fields = Stream.of(path.split("\\.", -1)).map(FieldReader::new).collect(toList());
  }

  /** Null also if any of them is null or absent. */
  public @Nullable Object read(@Nullable Object owner) {
    Object value = owner;
    for (FieldReader field : fields) {
      value = field.read(value);
    }
    return value;
  }

  public boolean is(@Nullable Object owner) {
    return Boolean.TRUE.equals(read(owner));
  }

  /** -1 if there is none. */
  public long number(@Nullable Object owner) {
    Object value = read(owner);
    return value instanceof Number ? ((Number) value).longValue() : -1;
  }
}
