package dev.txhound.report;

import java.util.NavigableMap;
import java.util.TreeMap;

/** A pool's use over time, in steps that double in length to stay few. */
public final class Timeline {
  private static final int MAX_STEPS = 240;

  /** Of several JVMs it has the fullest pool, and the mean one. */
  public static final class Step {
    public long maxInUse;
    public long maxWaiting;
    public long timeouts;
    public boolean dry;
    private double busyNanos;
    private long coveredMillis;

    public double meanInUse() {
      return busyNanos / 1e6 / (double) coveredMillis;
    }

    private Step add(Step other) {
      maxInUse = Math.max(maxInUse, other.maxInUse);
      maxWaiting = Math.max(maxWaiting, other.maxWaiting);
      timeouts += other.timeouts;
      dry |= other.dry;
      busyNanos += other.busyNanos;
      coveredMillis += other.coveredMillis;
      return this;
    }
  }

  /** By their number since the epoch. There is none for a time in which the pool was idle. */
  public NavigableMap<Long, Step> steps = new TreeMap<>();

  public long stepMillis = 1000;

  void add(Span span) {
    while (stepsWith(span) > MAX_STEPS) {
      coarsen();
    }
    long last = numberAt(span.toMillis - 1);
    for (long number = numberAt(span.fromMillis); number <= last; number++) {
      Step part = new Step();
      part.coveredMillis =
          Math.min(span.toMillis, (number + 1) * stepMillis)
              - Math.max(span.fromMillis, number * stepMillis);
      part.busyNanos = span.busyNanos * (double) part.coveredMillis / (double) span.millis();
      part.maxInUse = span.maxInUse;
      part.maxWaiting = span.maxWaiting;
      part.dry = span.dryMillis > 0;
      part.timeouts = number == last ? span.timeouts : 0;
      steps.merge(number, part, Step::add);
    }
  }

  private long stepsWith(Span span) {
    long first = numberAt(span.fromMillis);
    long last = numberAt(span.toMillis - 1);
    return steps.isEmpty()
        ? last - first + 1
        : Math.max(last, steps.lastKey()) - Math.min(first, steps.firstKey()) + 1;
  }

  private long numberAt(long millis) {
    return Math.floorDiv(millis, stepMillis);
  }

  private void coarsen() {
    NavigableMap<Long, Step> longer = new TreeMap<>();
    steps.forEach((number, step) -> longer.merge(Math.floorDiv(number, 2), step, Step::add));
    steps = longer;
    stepMillis *= 2;
  }
}
