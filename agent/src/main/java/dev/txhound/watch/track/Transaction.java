package dev.txhound.watch.track;

import dev.txhound.support.sql.Locks;
import dev.txhound.support.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open transaction. */
public final class Transaction extends Hold {
  /** False while only a borrowed connection in manual-commit mode makes this a transaction. */
  boolean openInDatabase;

  boolean doomed;

  /** The thread that gave its connection back to a pool, which did not end it. */
  public @Nullable Thread leftOpenBy;

  /** What its statements have locked. */
  private long taken;

  private long takenWhole;

  private volatile @Nullable String queuedStatement;

  /** Null unless it is part of a manager's transaction that began before it. */
  @Nullable ManagedTransaction managed;

  /** Its handle was closed, and the manager is expected to end it. */
  boolean outlivesHandle;

  /** The lease on which it began, unless that was a test's. */
  private final @Nullable Lease under;

  Transaction(Session session, @Nullable Lease lease) {
    super(session, lease != null && lease.isBeingLent ? lease.beganNanos : System.nanoTime());
    this.under = session.leaseState.test == null ? lease : null;
  }

  @Override
  public boolean isExempt() {
    return super.isExempt() || (under != null && under.isTools);
  }

  void locked(Locks locks) {
    taken |= locks.taken;
    takenWhole |= locks.takenWhole;
  }

  /** Whether a statement that wants these may have to wait for it. */
  public boolean mayBlock(Locks wanted) {
    // One that takes a whole table waits for its readers too.
    return wanted.conflictsWith(taken, takenWhole)
        || (wanted.takenWhole != 0 && hasNamed(wanted.takenWhole));
  }

  /** This statement has waited for another's lock. */
  public void queuedIn(Sql sql, boolean failed) {
    // The database may have refused it, and then its words are not known to be names.
    queuedStatement =
        (failed && !super.sql().contains(sql.text()) ? sql.withoutNames() : sql).text();
  }

  /** The one that has queued comes last, which is where a report looks for it. */
  @Override
  public List<String> sql() {
    List<String> texts = super.sql();
    String queued = queuedStatement;
    if (queued != null) {
      texts.remove(queued);
      texts.add(queued);
    }
    return texts;
  }

  boolean isGlobal() {
    return managed != null && managed.isGlobal && !managed.hasEnded();
  }

  /** The work that is expected to end it, where that may have lent it to other work. */
  public @Nullable Holder sharedBy() {
    ManagedTransaction global = managed;
    return global == null || global.hasEnded() ? null : global.firstMember;
  }
}
