package dev.txhound.watch.verdict;

import dev.txhound.watch.finding.Cause;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A cause that is held back for a moment, because the next step may explain it. */
public final class DelayedCause {
  /** Leaves time to get it on disk within a second. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  final Cause cause;
  final IoCost cost = IoCost.charged();
  private final long startNanos = System.nanoTime();
  private final AtomicBoolean settled = new AtomicBoolean();

  DelayedCause(Cause cause) {
    this.cause = cause;
  }

  boolean isOverdue(long nowNanos) {
    return nowNanos - startNanos > PATIENCE_NANOS;
  }

  /** True for the first caller only. */
  boolean settle() {
    return settled.compareAndSet(false, true);
  }
}
