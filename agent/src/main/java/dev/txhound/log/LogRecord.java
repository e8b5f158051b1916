package dev.txhound.log;

import dev.txhound.log.field.Field;
import dev.txhound.log.field.RecordType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of the log, or an item in one. docs/log-format.md describes the types and their fields.
 * What was parsed may hold anything, so a value of another type reads as absent.
 *
 * @param <R> the interface that declares its fields
 */
public final class LogRecord<R> {
  public static final int FORMAT = 1;

  private static final String TYPE = "type";

  final Map<String, Object> fields;

  /** Empty for an item. */
  final String type;

  public LogRecord(RecordType<R> type) {
    this.fields = new LinkedHashMap<>();
    this.type = type.name;
    fields.put(TYPE, type.name);
  }

  private LogRecord(Map<String, Object> fields) {
    this.fields = fields;
    this.type = textOf(fields.get(TYPE));
  }

  public static <R> LogRecord<R> of(Map<String, Object> parsed) {
    return new LogRecord<>(parsed);
  }

  /** An item of another record's list. */
  public static <R> LogRecord<R> item() {
    return of(new LinkedHashMap<>());
  }

  public LogRecord<R> copy() {
    return of(new LinkedHashMap<>(fields));
  }

  /** Leaves a null value out. */
  public <V> LogRecord<R> with(Field<? super R, V> field, @Nullable V value) {
    if (value != null) {
      fields.put(field.name, value);
    }
    return this;
  }

  /** Only for a record that {@link #isOf} that type. */
  @SuppressWarnings("unchecked") // The type's name decides which fields it has.
  public <T extends R> LogRecord<T> as(RecordType<T> wanted) {
    if (!isOf(wanted)) {
      throw new ClassCastException(type + " is no " + wanted.name);
    }
    return (LogRecord<T>) this;
  }

  public boolean isOf(RecordType<?> wanted) {
    return type.equals(wanted.name);
  }

  public boolean has(Field<? super R, ?> field) {
    return fields.containsKey(field.name);
  }

  /** Empty if absent. */
  public String text(Field<? super R, String> field) {
    return textOf(fields.get(field.name));
  }

  private static String textOf(@Nullable Object value) {
    return value instanceof String ? (String) value : "";
  }

  /** False if absent. */
  public boolean is(Field<? super R, Boolean> field) {
    return Boolean.TRUE.equals(fields.get(field.name));
  }

  /** Zero if absent. */
  public long number(Field<? super R, ? extends Number> field) {
    Object value = fields.get(field.name);
    return value instanceof Number ? ((Number) value).longValue() : 0;
  }

  /** Empty if absent. */
  public List<String> texts(Field<? super R, List<String>> field) {
    return list(field, String.class);
  }

  /** Empty if absent. */
  public List<Number> numbers(Field<? super R, List<Long>> field) {
    return list(field, Number.class);
  }

  /** Empty if absent. */
  @SuppressWarnings("unchecked") // The field gives the items' type, and JSON's keys are strings.
  public <I> List<LogRecord<I>> items(Field<? super R, List<LogRecord<I>>> field) {
    List<LogRecord<I>> items = new ArrayList<>();
    for (Object item : list(field, Object.class)) {
      if (item instanceof Map) {
        items.add(of((Map<String, Object>) item));
      } else if (item instanceof LogRecord) {
        items.add((LogRecord<I>) item);
      }
    }
    return items;
  }

  private <T> List<T> list(Field<? super R, ?> field, Class<T> itemType) {
    List<T> items = new ArrayList<>();
    Object value = fields.get(field.name);
    if (value instanceof List) {
      for (Object item : (List<?>) value) {
        if (itemType.isInstance(item)) {
          items.add(itemType.cast(item));
        }
      }
    }
    return items;
  }
}
