package dev.txhound.watch.track;

import dev.txhound.support.sql.Effect;
import dev.txhound.support.sql.Sql;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The transaction state of one physical connection. It follows the calls and SQL text that it is
 * told of, and lets the driver's own status overrule them.
 */
public final class Session {
  // Others only look at it, so a write needs no fence.
  private static final AtomicReferenceFieldUpdater<Session, @Nullable Transaction> TRANSACTION =
      AtomicReferenceFieldUpdater.newUpdater(Session.class, Transaction.class, "transaction");

  final Tracker tracker;
  final Database database;
  public final LeaseState leaseState;
  final CommitMode mode;
  private volatile @Nullable Transaction transaction;
  volatile boolean watched;
  boolean inDriver;
  final Statements noStatements = new Statements();
  final DriverClock clock = new DriverClock();
  private int finishedStatements;
  private int lastFailedStatement;

  /** May be that of an earlier transaction. */
  private @Nullable Nesting nesting;

  public Session(Tracker tracker, Database database) {
    this.tracker = tracker;
    this.database = database;
    this.mode = new CommitMode(database);
    this.leaseState = new LeaseState(this, tracker);
  }

  public boolean isOf(Tracker candidate) {
    return tracker == candidate;
  }

  public @Nullable Transaction transaction() {
    return transaction;
  }

  /** Returns the transaction if the database still has it open. */
  @Nullable Transaction disown() {
    Transaction open = transaction;
    if (open == null || !open.openInDatabase) {
      end(Outcome.NEITHER);
      return null;
    }
    open.setOwner(null);
    return open;
  }

  void borrowed(Holder holder) {
    Transaction open = transaction;
    if (open != null && open.isExempt()) {
      // The pool's own test query left it open.
      discard();
    }
    mode.setManagedByHand(false);
    usedBy(holder);
    if (mode.isManual()) {
      begin(holder);
    }
  }

  /** A hold belongs to the work that used it last. */
  public void usedBy(Holder holder) {
    Lease lease = leaseState.lease();
    Transaction open = transaction;
    if (lease != null && !holder.has(lease)) {
      takeOver(lease, holder, open == null);
    }
    if (open != null && !holder.has(open) && !leaseState.isIdleInPool()) {
      takeOver(open, holder, true);
    }
  }

  private void takeOver(Hold hold, Holder holder, boolean counts) {
    Holder before = hold.owner();
    holder.takeUp(hold);
    if (counts && before != null && !hold.isExempt()) {
      tracker.events.takenOver(hold, before);
    }
  }

  /** Returns the time, which may be up to some milliseconds early where holds are quick. */
  public long enteredDriver() {
    inDriver = true;
    return clock.read();
  }

  public void leftDriver(long enteredNanos) {
    if (clock.runs()) {
      bookDriverTime(enteredNanos);
    }
    inDriver = false;
  }

  private void bookDriverTime(long enteredNanos) {
    long now = System.nanoTime();
    Transaction open = transaction;
    if (open != null) {
      open.dbNanos += now - enteredNanos;
      open.usedNanos = now;
    }
    Lease lease = leaseState.lease();
    if (lease != null) {
      lease.dbNanos += now - enteredNanos;
      lease.usedNanos = now;
    }
  }

  /** The statement that is running. Another thread may see this and the next two late. */
  public @Nullable Sql runningSql() {
    Hold hold = innermost();
    return hold == null ? null : hold.runningSql;
  }

  private @Nullable Hold innermost() {
    Transaction open = transaction;
    return open != null ? open : leaseState.lease();
  }

  public int finishedStatements() {
    return finishedStatements;
  }

  /** The number of the last one that failed, counted from 1. */
  public int lastFailedStatement() {
    return lastFailedStatement;
  }

  public void autoCommitSet(Holder holder, boolean on, Result result) {
    if (result == Result.SUCCEEDED) {
      mode.setManagedByHand(!on && holder.line.setsCommitMode());
      if (!on) {
        leaseState.offerToTest(holder);
      }
      switchAutoCommit(holder, on);
      mode.wasSetByCall();
    } else if (on && mode.isManual()) {
      end(Outcome.ROLLBACK);
    }
    settle(holder, result, status(isOpenInDatabase()));
  }

  private Database.Status status(boolean mayHaveCommitted) {
    return mayHaveCommitted || !database.showsOnlyCommits()
        ? database.status()
        : Database.Status.UNKNOWN;
  }

  public void statementStarting(Holder holder, Sql sql) {
    Transaction before = transaction;
    // Begun ahead of the database's answer, so that a first statement that hangs is seen.
    Effect first = before == null ? sql.firstEffect : null;
    boolean isWork = first == Effect.WORK || first == Effect.DDL;
    if (isWork ? mode.isManual() : first != null && first.begins()) {
      begin(holder);
    }
    Transaction open = transaction;
    if (open != null) {
      open.ran(sql, open != before);
      open.usedFor(holder);
    }
    Lease lease = leaseState.lease();
    if (lease != null) {
      lease.ran(sql, false);
    }
    Hold innermost = open != null ? open : lease;
    if (innermost != null) {
      innermost.runningSql = sql;
      if (innermost.statementCount() == 1) {
        clock.decideFor(innermost);
      }
    }
    holder.line.hasBegun();
  }

  /** The database did not take the statement, so its words are not known to be names. */
  public void statementRefused(Sql sql) {
    Sql shown = sql.withoutNames();
    for (Hold hold : new @Nullable Hold[] {transaction, leaseState.lease()}) {
      if (hold != null) {
        hold.refused(sql, shown);
      }
    }
  }

  public void statementFinished(Holder holder, Sql sql, Result result) {
    Hold innermost = innermost();
    if (innermost != null) {
      innermost.runningSql = null;
    }
    finishedStatements++;
    Transaction open = transaction;
    if (result != Result.SUCCEEDED) {
      lastFailedStatement = finishedStatements;
    } else if (open != null) {
      open.locked(sql.locks);
    }
    // A first statement also shows whether a commit mode that text has set is what it was taken
    // for.
    boolean isFirst = open != null && !open.openInDatabase && !mode.isSetByCall();
    Database.Status status = status(isFirst || result != Result.SUCCEEDED || !sql.isOneQuery());
    if (result == Result.SUCCEEDED && sql.isOneQuery() && changesNothing(open, status)) {
      return;
    }
    // After a failure nobody knows how many of the commands ran, so a known status decides alone.
    if (result == Result.SUCCEEDED
        || (result == Result.FAILED && status == Database.Status.UNKNOWN)) {
      Sql ran = result == Result.SUCCEEDED ? sql : sql.failed();
      for (int i = 0; i < ran.effects().size(); i++) {
        apply(holder, ran, i, result, status);
      }
    }
    Transaction byText = transaction;
    settle(holder, result, status);
    Transaction byStatus = transaction;
    if (byText == null && byStatus != null && result == Result.SUCCEEDED) {
      byStatus.ran(sql, true);
      byStatus.locked(sql.locks);
    }
  }

  /** As with nearly every query: the database is where it was, in a transaction or in none. */
  private boolean changesNothing(@Nullable Transaction open, Database.Status status) {
    return open == null
        ? !mode.isManual() && (status == Database.Status.UNKNOWN || status == Database.Status.IDLE)
        : open.openInDatabase
            && !open.doomed
            && (status == Database.Status.UNKNOWN || status == Database.Status.OPEN);
  }

  /** After {@code commit()} or {@code rollback()}. */
  public void endRequested(Holder holder, Outcome outcome, Result result) {
    if (result == Result.SUCCEEDED) {
      endLevel(outcome);
    } else if (!database.isAutoCommit()) {
      // A failed commit ends the transaction too. Under auto-commit the driver just refused.
      end(Outcome.ROLLBACK);
    }
    settle(holder, result, database.status());
  }

  public void closed() {
    end(Outcome.ROLLBACK);
    leaseState.endLease();
    // A driver's own pool resets it inside close, and hands the session out again.
    mode.forget();
    tracker.unwatch(this);
  }

  /** Forgets a transaction that turned out not to be one. */
  public void discard() {
    Transaction open = transaction;
    TRANSACTION.lazySet(this, null);
    if (open != null) {
      tracker.discard(open);
    }
  }

  private void apply(Holder holder, Sql sql, int index, Result result, Database.Status status) {
    boolean succeeded = result == Result.SUCCEEDED;
    Effect effect = sql.effects().get(index);
    switch (effect) {
      case WORK:
        if (status != Database.Status.IDLE && mode.isManual()) {
          openInDatabase(holder);
        }
        break;
      case DDL:
        // One that commits nothing and stays open, as to keep a table's lock, goes on as it is.
        boolean goesOn = !isOpenInDatabase() && status == Database.Status.OPEN;
        if (mode.isManual()) {
          openInDatabase(holder);
        }
        if (transaction != null && !goesOn && database.commitsOnDdl()) {
          end(Outcome.COMMIT);
        }
        break;
      case BEGIN:
        if (succeeded) {
          openInDatabase(holder);
        }
        break;
      case BEGIN_ANEW:
        if (succeeded) {
          if (isOpenInDatabase()) {
            end(Outcome.COMMIT);
          }
          openInDatabase(holder);
        }
        break;
      case BEGIN_LEVEL:
      case COMMIT_LEVEL:
      case SAVE:
      case SAVE_OR_BEGIN:
      case ROLLBACK_NAMED:
      case RELEASE:
        applyNested(holder, effect, sql.nameAt(index), succeeded);
        break;
      case AUTO_COMMIT_AFTERWARDS:
        mode.set(false);
        break;
      case COMMIT:
      case ROLLBACK:
        end(succeeded && effect == Effect.COMMIT ? Outcome.COMMIT : Outcome.ROLLBACK);
        break;
      case AUTO_COMMIT_ON:
      case AUTO_COMMIT_OFF:
        if (succeeded) {
          switchAutoCommit(holder, effect == Effect.AUTO_COMMIT_ON);
        }
        break;
    }
  }

  private void applyNested(Holder holder, Effect effect, int name, boolean succeeded) {
    if (effect == Effect.COMMIT_LEVEL) {
      endLevel(Outcome.COMMIT);
      return;
    }
    // Under manual commit, the database first begins a nameless transaction by itself.
    boolean isOutermost = !isOpenInDatabase() && !mode.isManual();
    Transaction open = !isOutermost || effect.begins() ? openInDatabase(holder) : null;
    if (open == null) {
      return;
    }
    Nesting levels = nesting;
    if (levels == null || levels.transaction != open) {
      levels = new Nesting(open, isOutermost ? name : 0);
      nesting = levels;
    }
    if (isOutermost) {
      return;
    }
    if (effect == Effect.BEGIN_LEVEL) {
      levels.enter();
    } else if (effect == Effect.SAVE || effect == Effect.SAVE_OR_BEGIN) {
      levels.saved(name);
    } else if (succeeded && levels.isCalled(name)) {
      end(effect == Effect.RELEASE ? Outcome.COMMIT : Outcome.ROLLBACK);
    } else if (succeeded && effect == Effect.RELEASE) {
      levels.released(name);
    }
  }

  /** Where transactions nest, even the driver's own commit takes only one level away. */
  private void endLevel(Outcome outcome) {
    Nesting levels = nesting;
    if (levels == null
        || levels.transaction != transaction
        || outcome != Outcome.COMMIT
        || !levels.leave()) {
      end(outcome);
    }
  }

  private boolean isOpenInDatabase() {
    Transaction open = transaction;
    return open != null && open.openInDatabase;
  }

  private void switchAutoCommit(Holder holder, boolean on) {
    boolean wasManual = mode.set(!on);
    if (on && wasManual) {
      endLevel(isOpenInDatabase() ? Outcome.COMMIT : Outcome.NEITHER);
    } else if (!on && !wasManual && leaseState.lease() != null) {
      begin(holder);
    }
  }

  /** Brings the state into line with what the driver says. */
  private void settle(Holder holder, Result result, Database.Status status) {
    if (result == Result.CONNECTION_LOST) {
      closed();
    } else if (status == Database.Status.OPEN || status == Database.Status.FAILED) {
      Transaction open = openInDatabase(holder);
      if (open != null) {
        open.doomed = status == Database.Status.FAILED;
      }
    } else if (result == Result.ROLLED_BACK) {
      end(Outcome.ROLLBACK);
    } else {
      Transaction open = transaction;
      if (open != null && open.openInDatabase && status == Database.Status.IDLE) {
        end(result == Result.SUCCEEDED ? Outcome.COMMIT : Outcome.ROLLBACK);
      } else if (open != null
          && !open.openInDatabase
          && !(leaseState.lease() != null && mode.isManual())) {
        discard();
      }
    }
  }

  private @Nullable Transaction openInDatabase(Holder holder) {
    begin(holder);
    Transaction open = transaction;
    if (open != null) {
      open.openInDatabase = true;
    }
    return open;
  }

  void begin(Holder holder) {
    if (transaction == null && leaseState.isApplications()) {
      Transaction begun = tracker.begin(this, holder);
      // Work that runs inside the borrower acts for it.
      Lease lease = leaseState.lease();
      Holder borrower = lease != null && holder.has(lease) ? lease.owner() : null;
      (borrower == null ? holder : borrower).takeUp(begun);
      TRANSACTION.lazySet(this, begun);
    }
  }

  void end(Outcome outcome) {
    if (transaction != null || leaseState.test != null) {
      endCounted(outcome);
      leaseState.transactionEnded();
    }
  }

  /** By itself, this ends a transaction that had joined a test's, which goes on. */
  void endCounted(Outcome outcome) {
    Transaction open = transaction;
    if (open != null) {
      TRANSACTION.lazySet(this, null);
      // Some databases answer the commit of a failed transaction with a silent rollback.
      tracker.end(open, outcome == Outcome.COMMIT && open.doomed ? Outcome.ROLLBACK : outcome);
    }
  }
}
