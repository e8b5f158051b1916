package dev.txhound.track;

import java.util.concurrent.atomic.AtomicLong;

/** The largest value since it was last drained. */
final class Peak {
  private final AtomicLong largest = new AtomicLong();

  void reach(long value) {
    long known = largest.get();
    while (value > known && !largest.compareAndSet(known, value)) {
      known = largest.get();
    }
  }

  long drain() {
    return largest.getAndSet(0);
  }
}
