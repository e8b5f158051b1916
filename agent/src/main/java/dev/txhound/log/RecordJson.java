package dev.txhound.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Map;

/**
 * Writes records. Of Jackson it takes only the escaping: its generator would add 60 classes to the
 * host's start.
 */
public final class RecordJson {
  private RecordJson() {}

  /** One object with the fields of all, in UTF-8. */
  public static byte[] of(LogRecord<?>... records) {
    StringBuilder json = new StringBuilder();
    writeObject(json, records);
    return json.toString().getBytes(UTF_8);
  }

  private static void writeObject(StringBuilder json, LogRecord<?>... records) {
    json.append('{');
    String separator = "";
    for (LogRecord<?> record : records) {
      for (Map.Entry<String, Object> field : record.fields.entrySet()) {
        write(json.append(separator), field.getKey());
        write(json.append(':'), field.getValue());
        separator = ",";
      }
    }
    json.append('}');
  }

  private static void write(StringBuilder json, Object value) {
    if (value instanceof LogRecord) {
      writeObject(json, (LogRecord) value);
    } else if (value instanceof List) {
      json.append('[');
      String separator = "";
      for (Object item : (List<?>) value) {
        write(json.append(separator), item);
        separator = ",";
      }
      json.append(']');
    } else if (value instanceof String) {
      JsonStringEncoder.getInstance().quoteAsString((String) value, json.append('"'));
      json.append('"');
    } else {
      json.append(value);
    }
  }
}
