package dev.txhound.watch.track;

import org.jspecify.annotations.Nullable;

/** A connection's time out of its pool, from the borrow to the return. */
public final class Lease extends Hold {
  /** Null if it came from a part of a pool, which only opens connections. */
  public final @Nullable Pool pool;

  /** Its borrow was judged as a second connection, so its statements need not be. */
  boolean judged;

  /** Until the borrow returns, a transaction that begins has the same opener. */
  boolean isBeingLent = true;

  /** Whether its borrower ended it, and not the JVM's exit or the pool's closing. */
  boolean wasGivenBack;

  Lease(Session session, @Nullable Pool pool, long beganNanos) {
    super(session, beganNanos);
    this.pool = pool;
  }

  /** A finding says that it is out and unused. */
  public void noteNeglect() {
    if (pool != null) {
      pool.neglected.add(this);
    }
  }

  @Override
  public Lease lease() {
    return this;
  }

  /** Production has no test to borrow a connection. */
  @Override
  public boolean isExempt() {
    return super.isExempt() || session.leaseState.test != null;
  }
}
