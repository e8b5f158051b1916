package dev.txhound.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Writes records with the streaming API alone, since every class adds to the host's start. */
public final class RecordJson {
  private static final JsonFactory FACTORY = new JsonFactory();

  private RecordJson() {}

  /** One object with the fields of all. */
  public static byte[] of(LogRecord... records) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      writeObject(json, records);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeObject(JsonGenerator json, LogRecord... records) throws IOException {
    json.writeStartObject();
    for (LogRecord record : records) {
      for (Map.Entry<String, Object> field : record.fields.entrySet()) {
        json.writeFieldName(field.getKey());
        write(json, field.getValue());
      }
    }
    json.writeEndObject();
  }

  private static void write(JsonGenerator json, Object value) throws IOException {
    if (value instanceof LogRecord) {
      writeObject(json, (LogRecord) value);
    } else if (value instanceof List) {
      json.writeStartArray();
      for (Object item : (List<?>) value) {
        write(json, item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
