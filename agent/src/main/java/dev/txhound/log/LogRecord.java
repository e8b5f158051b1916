package dev.txhound.log;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of the log. The types and their fields are described in docs/log-format.md. */
public final class LogRecord {
  public static final int FORMAT = 1;

  public static final String START = "start";
  public static final String FINDING = "finding";
  public static final String REPEATS = "repeats";
  public static final String TRANSACTIONS = "transactions";
  public static final String POOL = "pool";
  public static final String DRY = "dry";
  public static final String CANCELLATIONS = "cancellations";
  public static final String PROBLEM = "problem";
  public static final String OPTIONS = "options";
  public static final String DELETED = "deleted";
  public static final String END = "end";

  final Map<String, Object> fields;

  public LogRecord(String type) {
    this(new LinkedHashMap<>());
    fields.put("type", type);
  }

  LogRecord(Map<String, Object> fields) {
    this.fields = fields;
  }

  public static LogRecord of(Map<String, Object> parsed) {
    return new LogRecord(parsed);
  }

  /** An item of another record's list. */
  public static LogRecord item() {
    return new LogRecord(new LinkedHashMap<>());
  }

  public LogRecord copy() {
    return new LogRecord(new LinkedHashMap<>(fields));
  }

  /** Leaves a null value out. */
  public LogRecord with(String name, @Nullable Object value) {
    if (value != null) {
      boolean plain = value instanceof Number || value instanceof Boolean || value instanceof List;
      fields.put(name, plain ? value : value.toString());
    }
    return this;
  }

  public String type() {
    return text("type");
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  /** Empty if absent. */
  public String text(String name) {
    Object value = fields.get(name);
    return value instanceof String ? (String) value : "";
  }

  /** False if absent. */
  public boolean is(String name) {
    return Boolean.TRUE.equals(fields.get(name));
  }

  /** Zero if absent. */
  public long number(String name) {
    Object value = fields.get(name);
    return value instanceof Number ? ((Number) value).longValue() : 0;
  }

  /** Empty if absent. */
  public <T> List<T> list(String name, Class<T> itemType) {
    List<T> items = new ArrayList<>();
    Object value = fields.get(name);
    if (value instanceof List) {
      for (Object item : (List<?>) value) {
        if (itemType.isInstance(item)) {
          items.add(itemType.cast(item));
        }
      }
    }
    return items;
  }

  /** Empty if absent. */
  @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
  public List<LogRecord> items(String name) {
    List<LogRecord> items = list(name, LogRecord.class);
    for (Map<String, Object> read : list(name, Map.class)) {
      items.add(new LogRecord(read));
    }
    return items;
  }
}
