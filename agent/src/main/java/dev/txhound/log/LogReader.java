package dev.txhound.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads logs. A damaged line costs only itself, and a record met twice counts once. */
public final class LogReader {
  /** A log that a later txhound wrote, which this one would misread. */
  public static final class NewerFormatException extends IOException {
    private static final long serialVersionUID = 1;

    NewerFormatException(Path file, long format) {
      super(
          file
              + " is in log format "
              + format
              + ", and txhound "
              + Version.current()
              + " reads up to format "
              + LogRecord.FORMAT
              + "; use a newer txhound");
    }
  }

  private static final String RECORD_START = "{\"format\":";

  private final Consumer<LogRecord> sink;
  private final Consumer<String> warnings;
  private final Map<String, BitSet> sequencesByJvm = new HashMap<>();
  private long records;

  public LogReader(Consumer<LogRecord> sink, Consumer<String> warnings) {
    this.sink = sink;
    this.warnings = warnings;
  }

  /** The file itself, or the logs anywhere beneath a folder. */
  public static List<Path> logsIn(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(".jsonl") && Files.isRegularFile(file))
          .sorted()
          .collect(toList());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Returns how many whole records the file has, repeated ones included. */
  public long read(Path file) throws IOException {
    long before = records;
    long damaged = 0;
    long firstDamaged = 0;
    // Unlike Files.newBufferedReader, this reads on past a character that was torn in two.
    try (LineNumberReader lines =
        new LineNumberReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (!readLine(file, line.replace("\uFEFF", "").strip()) && damaged++ == 0) {
          firstDamaged = lines.getLineNumber();
        }
      }
    }
    if (damaged == 1) {
      warnings.accept(file + ": skipped line " + firstDamaged + ", which is damaged");
    } else if (damaged > 1) {
      warnings.accept(file + ": skipped " + damaged + " damaged lines, from line " + firstDamaged);
    }
    return records - before;
  }

  /** The JVMs of which a record is missing before the last one read. */
  public List<String> jvmsWithGaps() {
    return sequencesByJvm.entrySet().stream()
        .filter(jvm -> jvm.getValue().cardinality() < jvm.getValue().length())
        .map(Map.Entry::getKey)
        .sorted()
        .collect(toList());
  }

  private boolean readLine(Path file, String line) throws NewerFormatException {
    // Where logs were joined, a whole record may follow a torn one on the same line.
    int start = Math.max(0, line.lastIndexOf(RECORD_START));
    return line.isEmpty() || (readRecord(file, line.substring(start)) && start == 0);
  }

  private boolean readRecord(Path file, String json) throws NewerFormatException {
    LogRecord record;
    try {
      Map<String, Object> fields = JSON.std.mapFrom(json);
      if (fields == null) {
        return false;
      }
      record = new LogRecord(fields);
    } catch (IOException e) {
      return false;
    }
    if (record.number("format") > LogRecord.FORMAT) {
      throw new NewerFormatException(file, record.number("format"));
    }
    long sequence = record.number("seq");
    if (record.number("format") < 1
        || record.text("jvm").isEmpty()
        || sequence < 0
        || sequence > Integer.MAX_VALUE) {
      return false;
    }
    records++;
    BitSet seen = sequencesByJvm.computeIfAbsent(record.text("jvm"), jvm -> new BitSet());
    if (!seen.get((int) sequence)) {
      seen.set((int) sequence);
      sink.accept(record);
    }
    return true;
  }
}
