package dev.txhound.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Writes one JVM's log. What a full disk refuses is kept and tried again. One thread calls it. */
public final class LogWriter {
  /** Loaded by the writing thread, and not before the host's main. */
  private static final class Lazy {
    static final JsonFactory FACTORY = new JsonFactory();
  }

  private final String jvm;
  private final File file;
  private final Problems problems;
  private final ByteArrayOutputStream unwritten = new ByteArrayOutputStream();
  private long sequence;
  private long writtenBytes;

  // Not a channel: that would load the JDK's network library before the host has configured it.
  private @Nullable RandomAccessFile out;

  public LogWriter(File dir, Problems problems) {
    // Containers that share a volume have the same pid, and may start in the same millisecond.
    this.jvm =
        ProcessHandle.current().pid() + "-" + Long.toString(new Random().nextLong() >>> 24, 36);
    this.file =
        new File(dir, "txhound-" + System.currentTimeMillis() / 1000 + "-" + jvm + ".jsonl");
    this.problems = problems;
  }

  public void add(LogRecord record) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    // The streaming API alone, since every class that is loaded adds to the host's start.
    try (JsonGenerator json = Lazy.FACTORY.createGenerator(line)) {
      json.writeStartObject();
      json.writeNumberField("format", LogRecord.FORMAT);
      json.writeStringField("jvm", jvm);
      json.writeNumberField("seq", sequence++);
      json.writeNumberField("time", System.currentTimeMillis());
      for (Map.Entry<String, Object> field : record.fields.entrySet()) {
        json.writeFieldName(field.getKey());
        write(json, field.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    unwritten.writeBytes(line.toByteArray());
    unwritten.write('\n');
  }

  private static void write(JsonGenerator json, Object value) throws IOException {
    if (value instanceof List) {
      json.writeStartArray();
      for (Object item : (List<?>) value) {
        write(json, item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }

  public void flush() {
    if (!isBehind()) {
      return;
    }
    try {
      if (out == null) {
        boolean unused = file.getParentFile().mkdirs();
        out = new RandomAccessFile(file, "rw");
      }
      // Overwrites whatever part of these lines a failed attempt left.
      out.seek(writtenBytes);
      out.write(unwritten.toByteArray());
      writtenBytes += unwritten.size();
      unwritten.reset();
    } catch (IOException e) {
      problems.cannotWrite(file, e);
    }
  }

  public boolean isBehind() {
    return unwritten.size() > 0;
  }

  public long writtenBytes() {
    return writtenBytes;
  }
}
