package dev.txhound.watch.track;

import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Counts durations in buckets whose middle is within 1.6% of any value in them. It takes 4 KB and
 * one atomic step a value; HdrHistogram's concurrent recorder takes ten times that memory a site.
 */
final class HoldTimes {
  private static final int PRECISION_BITS = 5;
  private static final int BUCKETS_PER_DOUBLING = 1 << PRECISION_BITS;
  private static final int MAX_BITS = 36;

  private final AtomicIntegerArray buckets =
      new AtomicIntegerArray((MAX_BITS - PRECISION_BITS + 1) * BUCKETS_PER_DOUBLING);

  void add(long micros) {
    long value = Math.min(Math.max(micros, 0), (1L << MAX_BITS) - 1);
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(value) - 1 - PRECISION_BITS);
    buckets.incrementAndGet(shift * BUCKETS_PER_DOUBLING + (int) (value >> shift));
  }

  /** Empties each bucket into its middle value and its count. */
  void drainTo(List<Long> micros, List<Long> counts) {
    read(micros, counts, true);
  }

  void copyTo(List<Long> micros, List<Long> counts) {
    read(micros, counts, false);
  }

  private void read(List<Long> micros, List<Long> counts, boolean empties) {
    for (int i = 0; i < buckets.length(); i++) {
      if (buckets.get(i) != 0) {
        int shift = Math.max(0, i / BUCKETS_PER_DOUBLING - 1);
        long lowest = (long) (i - shift * BUCKETS_PER_DOUBLING) << shift;
        micros.add(lowest + (1L << shift) / 2);
        counts.add(Integer.toUnsignedLong(empties ? buckets.getAndSet(i, 0) : buckets.get(i)));
      }
    }
  }
}
