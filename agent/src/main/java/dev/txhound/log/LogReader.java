package dev.txhound.log;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.txhound.log.field.CommonFields;
import dev.txhound.log.field.StartFields;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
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
  private static final int MAX_WRAPPINGS = 4;

  /** A JVM's id under its key, however the quotes around them are escaped. */
  private static final Pattern TRACE_OF_RECORD =
      Pattern.compile(
          "jvm(?:[\\\\\"']|&quot;){1,8} ?[:,] ?(?:[\\\\\"']|&quot;){1,8}\\d{1,10}-[0-9a-z]{1,9}[\\\\\"'&]");

  private static final Pattern TORN_RECORD =
      Pattern.compile("\\{\"format\":\\d+,\"jvm\":\"[^\"]*(\",\"seq\":|$)");

  public final Sequences sequences = new Sequences();
  private final Consumer<LogRecord<CommonFields>> sink;
  private final Consumer<String> warnings;

  public LogReader(Consumer<LogRecord<CommonFields>> sink, Consumer<String> warnings) {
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
    private boolean hasUnreadableRecord;
    private boolean isBlank = true;
    private boolean hasBareRecord;
    private long records;
    private boolean hasStreamedRecord;
    private boolean hasFiledRecord;
    private long highestFormat;

    Source(String name) {
      this.name = name;
    }

    void readLine(String text, long number) throws RefusedException {
      String line = text.replace("\uFEFF", "").strip();
      // UTF-16 without a byte order mark is not read, but must not pass for another program's text.
      if (line.indexOf(0) >= 0 && !line.contains(RECORD_START)) {
        noteIfRecord(line.replace("\0", ""), number);
      }
      if (line.isEmpty()) {
        return;
      }
      if (!readRecords(line, number, 0)) {
        allStrayLines.add(number);
      }
      isBlank = false;
    }

    /** False if the text has anything besides whole records, or a collector's wrapping of them. */
    private boolean readRecords(String text, long number, int wrappings) throws RefusedException {
      long before = records;
      boolean onlyRecords = true;
      // A record may follow a runtime's prefix, or a torn record where logs were joined.
      for (int start = 0, end; start < text.length(); start = end) {
        end = text.indexOf(RECORD_START, start + 1);
        end = end < 0 ? text.length() : end;
        onlyRecords &= readPiece(text.substring(start, end), start == 0, number, wrappings);
      }
      return onlyRecords && records > before;
    }

    private boolean readPiece(String piece, boolean beginsLine, long number, int wrappings)
        throws RefusedException {
      LogRecord<CommonFields> parsed = parse(piece);
      if (parsed != null && beginsLine) {
        highestFormat = Math.max(highestFormat, parsed.number(CommonFields.FORMAT));
      }
      if (parsed != null && accept(parsed)) {
        hasBareRecord |= beginsLine && wrappings == 0;
        return true;
      }
      long before = records;
      List<String> quoted = wrappings < MAX_WRAPPINGS ? QuotedRecords.in(piece) : List.of();
      for (String inner : quoted) {
        for (String line : inner.split("\n", -1)) {
          boolean unused = readRecords(line.strip(), number, wrappings + 1);
        }
      }

      if (TORN_RECORD.matcher(piece).find()) {
        tornRecords.add(number);
      } else if (quoted.isEmpty()) {
        noteIfRecord(piece, number);
      }
      return records > before;
    }

    private void noteIfRecord(String unread, long number) {
      if (unread.contains("jvm") && TRACE_OF_RECORD.matcher(unread).find()) {
        hasUnreadableRecord = true;
        tornRecords.add(number);
      }
    }

    private boolean accept(LogRecord<CommonFields> record) throws RefusedException {
      if (!RecordShape.hasHead(record)) {
        return false;
      }
      refuseIfNewer(record.number(CommonFields.FORMAT));
      if (!RecordShape.hasSoundBody(record)) {
        return false;
      }
      records++;
      boolean streamed = Sequences.isStreamed(record);
      hasStreamedRecord |= streamed;
      hasFiledRecord |= !streamed && !record.isOf(StartFields.TYPE);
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
          !hasStreamedRecord
              && (hasBareRecord || records == 0)
              && (hasFiledRecord || LogFiles.isNamedByAgent(name));
      if (onlyRecordsBelong || (records == 0 && LogFiles.isJsonLines(name))) {
        refuseIfNewer(highestFormat);
      }
      Damage damage = onlyRecordsBelong ? allStrayLines : tornRecords;
      String packing = LogFiles.unreadablePacking(name);
      if (records == 0 && packing != null) {
        warnings.accept(name + " is packed with " + packing + ", which is not read; unpack it");
      } else if (records == 0 && hasUnreadableRecord) {
        warnings.accept(
            name
                + " has txhound's records in a form that is not read; give them in UTF-8, one JSON object a line or each in a JSON string");
      } else if (isBlank && !lines.brokeOff() && LogFiles.isMeantForRecords(name)) {
        warnings.accept(name + " is empty");
      } else if (!damage.isEmpty()) {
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

  private static @Nullable LogRecord<CommonFields> parse(String json) {
    // Most of a mixed log is not worth parsing.
    if (!json.startsWith("{") || !json.contains("\"format\"")) {
      return null;
    }
    try {
      Map<String, Object> fields = JSON.std.mapFrom(json);
      return fields == null ? null : LogRecord.of(fields);
    } catch (IOException e) {
      return null;
    }
  }
}
