package dev.txhound.watch.track;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.TransactionsFields;
import dev.txhound.support.Peak;
import dev.txhound.support.Site;
import dev.txhound.support.Sum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The transactions of one site. Only the agent's own threads take its monitor. */
public final class SiteTotals {
  /** The upper bounds of the classes that {@link #addTo} counts in. */
  public static final List<Double> BOUNDS_SECONDS =
      List.of(
          0.001,
          0.005,
          0.01,
          0.025,
          0.05,
          0.1,
          0.25,
          0.5,
          1.0,
          2.5,
          5.0,
          10.0,
          60.0,
          Double.POSITIVE_INFINITY);

  public final Site site;
  private final HoldTimes holds = new HoldTimes();
  private final Sum commits = new Sum();
  private final Sum rollbacks = new Sum();
  private final Sum holdNanos = new Sum();
  private final Sum dbNanos = new Sum();
  private final Sum ioNanos = new Sum();
  private final Peak maxHoldNanos = new Peak();
  private final long[] drainedByClass = new long[BOUNDS_SECONDS.size()];

  SiteTotals(Site site) {
    this.site = site;
  }

  void add(Transaction transaction, Outcome outcome, long heldNanos) {
    if (outcome != Outcome.NEITHER) {
      (outcome == Outcome.COMMIT ? commits : rollbacks).add(1);
    }
    holdNanos.add(heldNanos);
    dbNanos.add(transaction.dbNanos);
    ioNanos.add(transaction.ioNanos);
    maxHoldNanos.reach(heldNanos);
    // Last, because a drain that finds no hold time leaves the other figures for the next one.
    holds.add(heldNanos / 1000);
  }

  /** Hands over what was added since the last call. */
  public void drainTo(Consumer<LogRecord<?>> sink) {
    List<Long> micros = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    synchronized (this) {
      holds.drainTo(micros, counts);
      classify(micros, counts, drainedByClass);
    }
    if (counts.isEmpty()) {
      return;
    }
    long count = 0;
    for (long inBucket : counts) {
      count += inBucket;
    }
    sink.accept(
        new LogRecord<>(TransactionsFields.TYPE)
            .with(TransactionsFields.SITE, site.toString())
            .with(TransactionsFields.COUNT, count)
            .with(TransactionsFields.COMMITS, commits.drain())
            .with(TransactionsFields.ROLLBACKS, rollbacks.drain())
            .with(TransactionsFields.HOLD_NANOS, holdNanos.drain())
            .with(TransactionsFields.MAX_HOLD_NANOS, maxHoldNanos.drain())
            .with(TransactionsFields.DB_NANOS, dbNanos.drain())
            .with(TransactionsFields.IO_NANOS, ioNanos.drain())
            .with(TransactionsFields.BUCKET_MICROS, micros)
            .with(TransactionsFields.BUCKET_COUNTS, counts));
  }

  /** Counts all of its transactions so far into their classes. */
  public synchronized void addTo(long[] byClass) {
    List<Long> micros = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    holds.copyTo(micros, counts);
    classify(micros, counts, byClass);
    Arrays.setAll(byClass, i -> byClass[i] + drainedByClass[i]);
  }

  public long holdNanos() {
    return holdNanos.total();
  }

  private static void classify(List<Long> ascendingMicros, List<Long> counts, long[] byClass) {
    int bound = 0;
    for (int i = 0; i < counts.size(); i++) {
      while (ascendingMicros.get(i) / 1e6 > BOUNDS_SECONDS.get(bound)) {
        bound++;
      }
      byClass[bound] += counts.get(i);
    }
  }
}
