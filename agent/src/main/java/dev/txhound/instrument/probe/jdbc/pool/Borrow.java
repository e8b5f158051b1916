package dev.txhound.instrument.probe.jdbc.pool;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.GuardedExit;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.verdict.DelayedCause;
import org.jspecify.annotations.Nullable;

/**
 * A thread's call of a pool's {@code getConnection}. It makes one at a time, and keeps this for
 * all.
 */
public final class Borrow extends GuardedExit {
  private PoolProbe.@Nullable Lender source;
  private @Nullable DelayedCause second;

  /** When it began, and how many hooks the thread had run by then. */
  private long askedNanos;

  private int askedAtHook;

  /** The connection that a pool has handed out last, and whether that was in this borrow. */
  private @Nullable PhysicalConnection lastLent;

  private boolean hasLent;

  public Borrow(ThreadContext thread) {
    super(thread);
  }

  Borrow begin(PoolProbe.Lender from, @Nullable DelayedCause asSecond) {
    // This and the connection are mostly the same again, and a write costs the collector more than
    // a read.
    if (source != from) {
      source = from;
    }
    second = asSecond;
    askedNanos = from.pool == null ? 0 : from.pool.asked();
    askedAtHook = from.pool == null ? thread.hooksRun() - 1 : thread.hooksRun();
    thread.jdbc.setInPool(true);
    return this;
  }

  /** A pool hands the connection to this thread's work. */
  public void lend(PhysicalConnection physical, @Nullable Pool pool) {
    hasLent = true;
    if (lastLent != physical) {
      lastLent = physical;
    }
    // A pool that reports its borrows, and has had one at hand, took less time than the clock
    // would.
    boolean atOnce = thread.jdbc.isInPool() && thread.hooksRun() == askedAtHook + 1;
    physical.session.leaseState.borrowed(
        thread.work(), pool, atOnce ? askedNanos : System.nanoTime());
  }

  public @Nullable PhysicalConnection lastLent() {
    return lastLent;
  }

  void forgetLent() {
    hasLent = false;
  }

  @Nullable PhysicalConnection lent() {
    return hasLent ? lastLent : null;
  }

  @Override
  public void leave(@Nullable Object handle, @Nullable Throwable failure)
      throws IllegalAccessException {
    thread.jdbc.setInPool(false);
    PoolProbe.Lender from = requireNonNull(source);
    DelayedCause asSecond = second;
    second = null;
    PhysicalConnection lent = lent();
    if (from.pool != null) {
      from.pool.answered(
          askedNanos, failure == null, lent == null ? null : lent.session.leaseState.lease());
    }
    from.handedOut(thread, handle, asSecond);
  }
}
