package dev.txhound.log;

import dev.txhound.log.field.CommonFields;
import dev.txhound.log.field.DeletedFields;
import dev.txhound.log.field.OptionsFields;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.log.field.StartFields;
import dev.txhound.support.config.CurrentOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Writes one JVM's log. What a full disk refuses is kept and tried again. One thread writes. */
public final class LogWriter {
  private static final int BATCH_BYTES = 64 * 1024;

  private static final Map<String, Object> NO_OPTIONS = new LogRecord<>(OptionsFields.TYPE).fields;

  private final CurrentOptions options;
  private final Problems problems;
  private final String jvm;
  private final LogRecord<CommonFields> labels;
  private final Destination destination;
  private final boolean isScan;

  private ByteArrayOutputStream unwritten = new ByteArrayOutputStream();
  private long sequence;
  private int part;
  private int writtenProblems;
  private Map<String, Object> writtenOptions = NO_OPTIONS;
  private long writtenDeletionMillis;
  private boolean refused;
  private final AtomicLong writtenBytes = new AtomicLong();
  private volatile long caughtUpNanos = System.nanoTime();

  public LogWriter(CurrentOptions options, Problems problems, LogRecord<CommonFields> labels) {
    this(options, problems, labels, null);
  }

  private LogWriter(
      CurrentOptions options,
      Problems problems,
      LogRecord<CommonFields> labels,
      @Nullable Destination ofScan) {
    this.options = options;
    this.problems = problems;
    this.labels = labels;
    this.isScan = ofScan != null;
    // Containers that share a volume have the same pid, and may start in the same millisecond.
    this.jvm =
        ProcessHandle.current().pid() + "-" + Long.toString(new Random().nextLong() >>> 24, 36);
    this.destination =
        ofScan != null
            ? ofScan
            : options.get().logsToStandardError()
                ? new StandardError()
                : new RollingFiles(jvm, options);
    beginPart();
  }

  /** A scan's log is one piece, and makes no room for itself. */
  public static LogWriter ofScan(CurrentOptions options, Problems problems, OutputStream out) {
    return new LogWriter(
        options,
        problems,
        LogRecord.item(),
        new Destination() {
          @Override
          public boolean needsNewPart(int waitingBytes) {
            return false;
          }

          @Override
          public void beginPart(int part) {}

          @Override
          public void write(byte[] lines) throws IOException {
            out.write(lines);
          }
        });
  }

  public void add(LogRecord<?> record) {
    makeRoom();
    append(record);
  }

  /** For a record that depends on the part that {@link #makeRoom} has just named. */
  public void addToSamePart(LogRecord<?> record) {
    append(record);
  }

  /** Adds what has changed of that which every part repeats. */
  public void addNews() {
    if (problems.all().size() > writtenProblems
        || !OptionsRecord.of(options.get()).fields.equals(writtenOptions)) {
      makeRoom();
      appendNews();
    }
  }

  /** Returns the number of the part in which the next record will stand. */
  public int makeRoom() {
    if (refused) {
      return part;
    }
    boolean rolls = destination.needsNewPart(unwritten.size());
    if (rolls || unwritten.size() > BATCH_BYTES) {
      flush();
    }
    if (rolls && !refused) {
      destination.beginPart(++part);
      beginPart();
    }
    return part;
  }

  private void beginPart() {
    append(
        new LogRecord<>(StartFields.TYPE)
            .with(StartFields.VERSION, Version.current())
            .with(StartFields.JAVA, Runtime.version().feature())
            .with(StartFields.MODE, isScan ? StartFields.SCAN : options.get().mode().toString())
            .with(StartFields.PART, part == 0 ? null : part));
    writtenProblems = 0;
    writtenOptions = NO_OPTIONS;
    writtenDeletionMillis = 0;
    appendNews();
    appendDeletion();
  }

  /** Nothing else would show that a JVM ran whose every file is gone. */
  private void appendDeletion() {
    long untilMillis = destination.deletedOthersUntilMillis();
    if (untilMillis > writtenDeletionMillis) {
      append(new LogRecord<>(DeletedFields.TYPE).with(DeletedFields.UNTIL, untilMillis));
      writtenDeletionMillis = untilMillis;
    }
  }

  private void appendNews() {
    LogRecord<OptionsFields> inForce = OptionsRecord.of(options.get());
    if (!inForce.fields.equals(writtenOptions)) {
      append(inForce);
      writtenOptions = inForce.fields;
    }
    List<LogRecord<ProblemFields>> all = problems.all();
    while (writtenProblems < all.size()) {
      append(all.get(writtenProblems));
      writtenProblems++;
    }
  }

  private void append(LogRecord<?> record) {
    LogRecord<CommonFields> head =
        LogRecord.<CommonFields>item()
            .with(CommonFields.FORMAT, LogRecord.FORMAT)
            .with(CommonFields.JVM, jvm)
            .with(CommonFields.SEQ, sequence)
            .with(CommonFields.TIME, System.currentTimeMillis());
    boolean labelled = destination instanceof StandardError || record.isOf(StartFields.TYPE);
    byte[] json = labelled ? RecordJson.of(head, labels, record) : RecordJson.of(head, record);
    // In one piece, so that a full heap tears no line.
    byte[] line = Arrays.copyOf(json, json.length + 1);
    line[json.length] = '\n';
    unwritten.writeBytes(line);
    sequence++;
  }

  public void flush() {
    try {
      while (unwritten.size() > 0) {
        destination.write(unwritten.toByteArray());
        writtenBytes.addAndGet(unwritten.size());
        // A new one, so that one long outage does not keep its memory for good.
        unwritten = new ByteArrayOutputStream();
        appendDeletion();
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
