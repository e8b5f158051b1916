package dev.txhound.log;

import dev.txhound.config.CurrentOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/** Writes one JVM's log. What a full disk refuses is kept and tried again. One thread writes. */
public final class LogWriter {
  private static final int BATCH_BYTES = 64 * 1024;

  private final CurrentOptions options;
  private final Problems problems;
  private final String jvm;
  private final LogRecord labels;
  private final Destination destination;

  private ByteArrayOutputStream unwritten = new ByteArrayOutputStream();
  private long sequence;
  private int part;
  private int writtenProblems;
  private boolean refused;
  private final AtomicLong writtenBytes = new AtomicLong();
  private volatile long caughtUpNanos = System.nanoTime();

  public LogWriter(CurrentOptions options, Problems problems, LogRecord labels) {
    this.options = options;
    this.problems = problems;
    this.labels = labels;
    // Containers that share a volume have the same pid, and may start in the same millisecond.
    this.jvm =
        ProcessHandle.current().pid() + "-" + Long.toString(new Random().nextLong() >>> 24, 36);
    this.destination =
        options.get().logsToStandardError() ? new StandardError() : new RollingFiles(jvm, options);
    beginPart();
  }

  public void add(LogRecord record) {
    makeRoom();
    append(record);
  }

  /** Adds a record that depends on the part in which it will stand. */
  public void addToPart(IntFunction<LogRecord> record) {
    makeRoom();
    append(record.apply(part));
  }

  public void addNewProblems() {
    if (problems.all().size() > writtenProblems) {
      makeRoom();
      appendNewProblems();
    }
  }

  private void makeRoom() {
    if (refused) {
      return;
    }
    boolean rolls = destination.needsNewPart(unwritten.size());
    if (rolls || unwritten.size() > BATCH_BYTES) {
      flush();
    }
    if (rolls && !refused) {
      destination.beginPart(++part);
      beginPart();
    }
  }

  private void beginPart() {
    append(
        new LogRecord(LogRecord.START)
            .with("version", Version.current())
            .with("java", Runtime.version().feature())
            .with("mode", options.get().mode())
            .with("part", part == 0 ? null : part));
    writtenProblems = 0;
    appendNewProblems();
  }

  private void appendNewProblems() {
    List<LogRecord> all = problems.all();
    while (writtenProblems < all.size()) {
      append(all.get(writtenProblems++));
    }
  }

  private void append(LogRecord record) {
    LogRecord head =
        LogRecord.item()
            .with("format", LogRecord.FORMAT)
            .with("jvm", jvm)
            .with("seq", sequence++)
            .with("time", System.currentTimeMillis());
    boolean labelled =
        destination instanceof StandardError || record.type().equals(LogRecord.START);
    unwritten.writeBytes(
        labelled ? RecordJson.of(head, labels, record) : RecordJson.of(head, record));
    unwritten.write('\n');
  }

  public void flush() {
    try {
      if (unwritten.size() > 0) {
        destination.write(unwritten.toByteArray());
        writtenBytes.addAndGet(unwritten.size());
        // A new one, so that one long outage does not keep its memory for good.
        unwritten = new ByteArrayOutputStream();
      }
      refused = false;
      caughtUpNanos = System.nanoTime();
    } catch (IOException e) {
      refused = true;
      problems.cannotWrite(destination.toString(), e);
    }
  }

  /** Whether the last write failed. Figures then wait in their counters, which take no room. */
  public boolean isRefused() {
    return refused;
  }

  public long writtenBytes() {
    return writtenBytes.get();
  }

  /** When nothing was last left to write. */
  public long caughtUpNanos() {
    return caughtUpNanos;
  }
}
