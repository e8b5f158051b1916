package dev.txhound.track;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Who has a connection: nobody but the application, a pool, or a borrower. */
public final class Custody {
  // Others only look at it, so a write needs no fence.
  private static final AtomicReferenceFieldUpdater<Custody, @Nullable Lease> LEASE =
      AtomicReferenceFieldUpdater.newUpdater(Custody.class, Lease.class, "lease");

  private final Session session;
  private final Tracker tracker;
  private boolean pooled;
  private volatile @Nullable Lease lease;

  /** Under a transaction manager, a closed connection returns only when its transaction ends. */
  private boolean enlisted;

  private boolean returnsAtEnd;

  /** The hold of another connection under which the use of this one was judged already. */
  private @Nullable Hold judgedUnder;

  /** Set while the connection is that of the transaction around a test. */
  @Nullable TestTransaction test;

  Custody(Session session, Tracker tracker) {
    this.session = session;
    this.tracker = tracker;
  }

  public @Nullable Lease lease() {
    return lease;
  }

  public boolean isEnlisted() {
    return enlisted;
  }

  /** What a pool does with its own idle connection is nobody's transaction. */
  boolean isIdleInPool() {
    return pooled && lease == null && !enlisted;
  }

  /** Whether work on the connection is a transaction of the application's. */
  boolean isApplications() {
    return !isIdleInPool() && (test == null || test.isJoined());
  }

  void offerToTest(Worker worker) {
    if (worker.testTransaction != null && !isIdleInPool()) {
      worker.testTransaction.offer(session, enlisted);
    }
  }

  public void usedByPool() {
    pooled = true;
  }

  public void enlist(Worker worker) {
    enlisted = true;
    offerToTest(worker);
  }

  public void borrowed(Worker worker, @Nullable Pool pool) {
    if (lease != null && enlisted) {
      // Another handle on the connection of the same global transaction.
      returnsAtEnd = false;
      return;
    }
    endLease();
    pooled = true;
    Lease begun = tracker.lend(session, worker, pool);
    worker.adopt(begun);
    LEASE.lazySet(this, begun);
    offerToTest(worker);
    try {
      session.borrowed(worker);
    } finally {
      begun.isBeingLent = false;
    }
  }

  /** Returns the transaction that is still open, which the pool may yet roll back. */
  public @Nullable Transaction returned() {
    if (enlisted && (session.transaction() != null || test != null)) {
      returnsAtEnd = true;
      return null;
    }
    pooled = true;
    enlisted = false;
    endLease();
    test = null;
    return session.disown();
  }

  void transactionEnded() {
    enlisted = false;
    if (returnsAtEnd) {
      endLease();
      test = null;
    }
  }

  void endLease() {
    Lease ended = lease;
    returnsAtEnd = false;
    judgedUnder = null;
    if (ended != null) {
      LEASE.lazySet(this, null);
      tracker.end(ended);
    }
  }

  public void borrowWasJudged() {
    Lease current = lease;
    if (current != null) {
      current.judged = true;
    }
  }

  /** What the thread held before it came to this connection; once for each such hold. */
  public @Nullable Hold takeOuterHold(Worker worker) {
    Hold outer = worker.heldBefore(session);
    Lease own = lease;
    if (outer == null
        || outer == judgedUnder
        || isIdleInPool()
        || (own != null && (own.judged || own.isExempt()))) {
      return null;
    }
    judgedUnder = outer;
    return outer;
  }
}
