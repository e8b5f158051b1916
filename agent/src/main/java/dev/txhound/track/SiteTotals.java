package dev.txhound.track;

import dev.txhound.log.LogRecord;
import dev.txhound.stack.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** The transactions of one site that are not in the log yet. */
final class SiteTotals {
  final Site site;
  private final HoldTimes holds = new HoldTimes();
  private final LongAdder commits = new LongAdder();
  private final LongAdder rollbacks = new LongAdder();
  private final LongAdder holdNanos = new LongAdder();
  private final LongAdder dbNanos = new LongAdder();
  private final LongAdder ioNanos = new LongAdder();
  private final AtomicLong maxHoldNanos = new AtomicLong();

  SiteTotals(Site site) {
    this.site = site;
  }

  void add(Transaction transaction, Outcome outcome, long heldNanos) {
    if (outcome != Outcome.NEITHER) {
      (outcome == Outcome.COMMIT ? commits : rollbacks).increment();
    }
    holdNanos.add(heldNanos);
    dbNanos.add(transaction.dbNanos);
    if (transaction.ioNanos > 0) {
      ioNanos.add(transaction.ioNanos);
    }
    if (heldNanos > maxHoldNanos.get()) {
      maxHoldNanos.accumulateAndGet(heldNanos, Math::max);
    }
    // Last, because a drain that finds no hold time leaves the other figures for the next one.
    holds.add(heldNanos / 1000);
  }

  void drainTo(Consumer<LogRecord> sink) {
    List<Long> micros = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    holds.drainTo(micros, counts);
    if (counts.isEmpty()) {
      return;
    }
    sink.accept(
        new LogRecord(LogRecord.TRANSACTIONS)
            .with("site", site)
            .with("count", counts.stream().mapToLong(Long::longValue).sum())
            .with("commits", commits.sumThenReset())
            .with("rollbacks", rollbacks.sumThenReset())
            .with("holdNanos", holdNanos.sumThenReset())
            .with("maxHoldNanos", maxHoldNanos.getAndSet(0))
            .with("dbNanos", dbNanos.sumThenReset())
            .with("ioNanos", ioNanos.sumThenReset())
            .with("bucketMicros", micros)
            .with("bucketCounts", counts));
  }
}
