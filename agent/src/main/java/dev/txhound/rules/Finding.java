package dev.txhound.rules;

import dev.txhound.config.Level;
import dev.txhound.log.LogRecord;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One cause, with those of its figures that are not in the log yet. */
final class Finding {
  /** Whether it is a violation that the baseline does not know. */
  final boolean offends;

  final AtomicLong count = new AtomicLong();
  final AtomicLong blocked = new AtomicLong();
  final AtomicLong ioNanos = new AtomicLong();

  /** How long its transactions were open beyond {@code long}, or its zombies ran on. */
  final AtomicLong overrunNanos = new AtomicLong();

  private final int id;
  private @Nullable LogRecord unannounced;

  Finding(int id, Level level, boolean known, LogRecord description) {
    this.id = id;
    this.offends = level == Level.VIOLATION && !known;
    this.unannounced = description.with("level", level).with("known", known ? true : null);
  }

  void announceTo(Consumer<LogRecord> sink) {
    if (unannounced != null && count.get() > 0) {
      sink.accept(withFigures(unannounced));
      unannounced = null;
    }
  }

  void drainRepeatsTo(Consumer<LogRecord> sink) {
    if (unannounced == null
        && (count.get() | blocked.get() | ioNanos.get() | overrunNanos.get()) != 0) {
      sink.accept(withFigures(new LogRecord(LogRecord.REPEATS)));
    }
  }

  private LogRecord withFigures(LogRecord record) {
    return record
        .with("id", id)
        .with("count", count.getAndSet(0))
        .with("blocked", blocked.getAndSet(0))
        .with("ioNanos", ioNanos.getAndSet(0))
        .with("overrunNanos", overrunNanos.getAndSet(0));
  }
}
