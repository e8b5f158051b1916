package dev.txhound.support;

import java.util.concurrent.atomic.LongAdder;

/** A running total. Any thread adds to it, and the log's thread drains it. */
public final class Sum {
  private final LongAdder total = new LongAdder();
  private long drained;

  public void add(long amount) {
    if (amount != 0) {
      total.add(amount);
    }
  }

  public long total() {
    return total.sum();
  }

  public boolean hasChanged() {
    return total() != drained;
  }

  /** What was added since the last call. */
  public long drain() {
    long added = undrained();
    drained(added);
    return added;
  }

  /** The same in two steps, between which the amount can be put somewhere safe. */
  public long undrained() {
    return total() - drained;
  }

  public void drained(long amount) {
    drained += amount;
  }
}
