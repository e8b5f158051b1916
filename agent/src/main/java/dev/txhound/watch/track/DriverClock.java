package dev.txhound.watch.track;

import dev.txhound.support.KeyedTable;
import dev.txhound.support.sample.Budget;
import dev.txhound.support.sample.ShareOfTime;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;

/**
 * Times the calls of one connection into its driver: all of them, or those of a sample of holds.
 */
final class DriverClock {
  private static final int HOLDS_PER_SAMPLE = 16;

  /** Only past a hundred a second may a figure be estimated. */
  private static final long BUSY_GAP_NANOS = TimeUnit.SECONDS.toNanos(1) / Budget.PER_SECOND;

  /** Nobody needs to know when a younger hold was last used. */
  private static final long NOTABLE_AGE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** The agent's threads set it too, and may be seen late. */
  private boolean runs = true;

  private long lastBeganNanos;
  private long chance;

  /** Cleared by each collection. */
  private WeakReference<Object> canary = new WeakReference<>(null);

  /** The hold's first statement is about to run. */
  void decideFor(Hold hold) {
    boolean isBusy = hold.beganNanos - lastBeganNanos < BUSY_GAP_NANOS;
    lastBeganNanos = hold.beganNanos;
    hold.standsFor = 1;
    runs = true;
    if (isBusy && hold.place().databaseShare(hold).mayBeEstimated()) {
      chance = KeyedTable.mix(chance, 1);
      runs = chance % HOLDS_PER_SAMPLE == 0;
      hold.standsFor = runs ? HOLDS_PER_SAMPLE : Hold.UNTIMED;
      if (canary.get() == null) {
        canary = new WeakReference<>(new Object());
      }
    }
  }

  /** While it stands still, this is when the hold began. */
  long read() {
    return runs ? System.nanoTime() : lastBeganNanos;
  }

  boolean runs() {
    return runs;
  }

  /** Called by the agent's threads, so that a hold that turns out slow is timed from then on. */
  void watch(long nowNanos) {
    if (!runs && nowNanos - lastBeganNanos > NOTABLE_AGE_NANOS) {
      runs = true;
    }
  }

  /** The hold has ended, or a transaction begins on it. Returns what it had to add to its time. */
  long settle(Hold hold, long nowNanos) {
    int standsFor = hold.standsFor;
    if (standsFor == 0) {
      return 0;
    }
    hold.standsFor = 0;
    ShareOfTime share = hold.place().databaseShare(hold);
    long spanNanos = hold.ageNanos(nowNanos) - hold.ioNanos;
    if (standsFor != Hold.UNTIMED) {
      share.measured(spanNanos, hold.dbNanos, standsFor);
      return 0;
    }
    long estimated =
        canary.get() == null ? share.estimatePaused(spanNanos) : share.estimate(spanNanos);
    if (runs) {
      return 0;
    }
    runs = true;
    hold.usedNanos = nowNanos;
    hold.dbNanos += estimated;
    return estimated;
  }
}
