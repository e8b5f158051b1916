package dev.txhound.support;

import java.util.concurrent.atomic.AtomicLong;

/** The largest value since it was last drained. */
public final class Peak {
  private final AtomicLong largest = new AtomicLong();

  public void reach(long value) {
    long known = largest.get();
    while (value > known && !largest.compareAndSet(known, value)) {
      known = largest.get();
    }
  }

  public long drain() {
    return largest.getAndSet(0);
  }
}
