package dev.txhound.log;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads logs, also out of a container's mixed output. A damaged line costs only itself, and a
 * record met twice counts once.
 */
public final class LogReader {
  /** Logs that no reading of them could be trusted for. */
  public static final class RefusedException extends IOException {
    private static final long serialVersionUID = 1;

    private RefusedException(String message) {
      super(message);
    }
  }

  private static final int MAX_JVMS = 50_000;
  private static final String RECORD_START = "{\"format\":";
  private static final Pattern TORN_RECORD =
      Pattern.compile("\\{\"format\":\\d+,\"jvm\":\"[^\"]*(\",\"seq\":|$)");

  public final Sequences sequences = new Sequences();
  private final Consumer<LogRecord> sink;
  private final Consumer<String> warnings;

  public LogReader(Consumer<LogRecord> sink, Consumer<String> warnings) {
    this.sink = sink;
    this.warnings = warnings;
  }

  /** Returns how many whole records the stream has, repeated ones included. */
  public long read(String name, InputStream in) throws IOException {
    Source source = new Source(name);
    ContainerLines container = new ContainerLines();
    try (Lines lines = new Lines(in)) {
      for (byte[] stored; (stored = lines.next()) != null; ) {
        String line = container.unwrap(stored);
        if (line != null) {
          source.readLine(line, lines.number());
        }
      }
      for (String line : container.unfinished()) {
        source.readLine(line, lines.number());
      }
      source.finish(lines);
    }
    return source.records;
  }

  /** One file. Only its end tells whether lines that are no records belong in it. */
  private final class Source {
    private final String name;
    private final Damage tornRecords = new Damage();
    private final Damage allStrayLines = new Damage();
    private long records;
    private boolean hasStreamedRecord;
    private boolean hasFiledRecord;
    private long highestFormat;

    Source(String name) {
      this.name = name;
    }

    void readLine(String text, long number) throws RefusedException {
      String line = text.replace("\uFEFF", "").strip();
      if (line.isEmpty()) {
        return;
      }
      // A record may follow a runtime's prefix, or a torn record where logs were joined.
      int start = 0;
      for (int next; (next = line.indexOf(RECORD_START, start + 1)) > 0; ) {
        start = next;
      }
      LogRecord parsed = parse(line.substring(start));
      if (parsed != null && start == 0) {
        highestFormat = Math.max(highestFormat, parsed.number("format"));
      }
      boolean whole = parsed != null && accept(parsed);
      if (!whole || start > 0) {
        allStrayLines.add(number);
        if (TORN_RECORD.matcher(whole ? line.substring(0, start) : line).find()) {
          tornRecords.add(number);
        }
      }
    }

    private boolean accept(LogRecord record) throws RefusedException {
      Object sequence = record.fields.get("seq");
      if (record.number("format") < 1
          || record.text("jvm").isEmpty()
          || !(sequence instanceof Integer || sequence instanceof Long)
          || record.number("seq") < 0
          || record.number("seq") == Long.MAX_VALUE) {
        return false;
      }
      refuseIfNewer(record.number("format"));
      records++;
      boolean streamed = Sequences.isStreamed(record);
      hasStreamedRecord |= streamed;
      hasFiledRecord |= !streamed && !record.type().equals(LogRecord.START);
      if (sequences.add(record)) {
        if (sequences.jvmCount() > MAX_JVMS) {
          throw new RefusedException(
              "with "
                  + name
                  + " the logs are from more than "
                  + MAX_JVMS
                  + " JVMs; give fewer at once");
        }
        sink.accept(record);
      }
      return true;
    }

    void finish(Lines lines) throws RefusedException {
      boolean onlyRecordsBelong =
          !hasStreamedRecord && (hasFiledRecord || LogFiles.isNamedByAgent(name));
      if (onlyRecordsBelong || (records == 0 && LogFiles.isJsonLines(name))) {
        refuseIfNewer(highestFormat);
      }
      Damage damage = onlyRecordsBelong ? allStrayLines : tornRecords;
      if (!damage.isEmpty()) {
        warnings.accept(name + ": " + damage);
      }
      if (lines.brokeOff()) {
        warnings.accept(
            name + ": its compressed data is cut short or corrupt after line " + lines.number());
      }
    }

    private void refuseIfNewer(long format) throws RefusedException {
      if (format > LogRecord.FORMAT) {
        throw new RefusedException(
            name
                + " is in log format "
                + format
                + ", and txhound "
                + Version.current()
                + " reads up to format "
                + LogRecord.FORMAT
                + "; use a newer txhound");
      }
    }
  }

  private static @Nullable LogRecord parse(String json) {
    // Most of a mixed log is not worth parsing.
    if (!json.startsWith("{") || !json.contains("\"format\"")) {
      return null;
    }
    try {
      Map<String, Object> fields = JSON.std.mapFrom(json);
      return fields == null ? null : new LogRecord(fields);
    } catch (IOException e) {
      return null;
    }
  }
}
