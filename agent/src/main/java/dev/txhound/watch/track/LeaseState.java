package dev.txhound.watch.track;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Who has a connection: nobody but the application, a pool, or a borrower. */
public final class LeaseState {
  // Others only look at it, so a write needs no fence.
  private static final AtomicReferenceFieldUpdater<LeaseState, @Nullable Lease> LEASE =
      AtomicReferenceFieldUpdater.newUpdater(LeaseState.class, Lease.class, "lease");

  private final Session session;
  private final Tracker tracker;
  private boolean pooled;
  private volatile @Nullable Lease lease;

  /** Under a transaction manager, a closed connection returns only when its transaction ends. */
  private boolean enlisted;

  private boolean returnsAtEnd;

  /** The hold of another connection under which the use of this one was judged already. */
  private @Nullable Hold judgedUnder;

  /**
   * Stands for the application's one connection, where that has several such as this beneath it.
   */
  private @Nullable Object whole;

  /** Set while the connection is that of the transaction around a test. */
  @Nullable TestTransaction test;

  LeaseState(Session session, Tracker tracker) {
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

  void offerToTest(Holder holder) {
    if (holder.testTransaction() != null && !isIdleInPool()) {
      holder.testTransaction().offer(session, enlisted);
    }
  }

  public void usedByPool() {
    pooled = true;
  }

  public void enlist(Holder holder) {
    enlisted = true;
    offerToTest(holder);
  }

  public void borrowed(Holder holder, @Nullable Pool pool) {
    borrowed(holder, pool, System.nanoTime());
  }

  public void borrowed(Holder holder, @Nullable Pool pool, long nowNanos) {
    if (lease != null && (enlisted || (holder.isInGlobalTransaction() && holder.has(lease)))) {
      // Another handle on the connection of the same global transaction.
      keepUntilEnd(false);
      return;
    }
    giveBack();
    pooled = true;
    Lease begun = tracker.lend(session, holder, pool, nowNanos);
    holder.takeUp(begun);
    LEASE.lazySet(this, begun);
    offerToTest(holder);
    try {
      session.borrowed(holder);
    } finally {
      begun.isBeingLent = false;
    }
  }

  /** Returns the transaction that is still open, which the pool may yet roll back. */
  public @Nullable Transaction returned() {
    Transaction open = session.transaction();
    // Not every pool enlists where that can be seen. One that does not keep the connection rolls
    // back in its close, or is found out at the manager's end.
    if (enlisted
        ? open != null || test != null
        : open != null && open.openInDatabase && open.isGlobal()) {
      keepUntilEnd(true);
      return null;
    }
    return backInPool();
  }

  private void keepUntilEnd(boolean keeps) {
    returnsAtEnd = keeps;
    Transaction open = session.transaction();
    if (open != null) {
      open.outlivesHandle = keeps;
    }
  }

  /** The manager is done with a transaction that is still open here. True if that is a leak. */
  boolean managerEnded(Transaction open, Outcome outcome) {
    Database.Status status = session.database.status();
    if (enlisted && (status == Database.Status.UNKNOWN || status == Database.Status.IDLE)) {
      // Some drivers end a branch past every method of the connection.
      session.end(outcome);
      return false;
    }
    enlisted = false;
    if (returnsAtEnd) {
      return backInPool() != null;
    }
    return open.outlivesHandle;
  }

  private @Nullable Transaction backInPool() {
    pooled = true;
    enlisted = false;
    giveBack();
    test = null;
    return session.disown();
  }

  void transactionEnded() {
    enlisted = false;
    if (returnsAtEnd) {
      giveBack();
      test = null;
    }
  }

  private void giveBack() {
    Lease given = lease;
    if (given != null) {
      given.wasGivenBack = true;
    }
    endLease();
  }

  void endLease() {
    Lease ended = lease;
    returnsAtEnd = false;
    judgedUnder = null;
    whole = null;
    if (ended != null) {
      LEASE.lazySet(this, null);
      tracker.end(ended);
    }
  }

  /** Holds until it goes back to its pool. */
  public void becomePartOf(Object logicalConnection) {
    whole = logicalConnection;
  }

  public boolean isPartOf(@Nullable Object logicalConnection) {
    return logicalConnection != null && whole == logicalConnection;
  }

  public static boolean isPartOf(Hold hold, @Nullable Object logicalConnection) {
    return hold.session.leaseState.isPartOf(logicalConnection);
  }

  public void borrowWasJudged() {
    Lease current = lease;
    if (current != null) {
      current.judged = true;
    }
  }

  /** What the work held before it came to this connection; once for each such hold. */
  public @Nullable Hold takeOuterHold(Holder holder) {
    Hold outer = holder.heldBefore(session);
    Lease own = lease;
    if (outer == null
        || outer == judgedUnder
        || isPartOf(outer, whole)
        || isIdleInPool()
        || (own != null && (own.judged || own.isExempt()))) {
      return null;
    }
    judgedUnder = outer;
    return outer;
  }
}
