package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Looks at holds while they last and as they end, for what only time shows: long and leaked
 * transactions, and idle connections.
 */
public final class HoldInspector {
  private static final long ORPHAN_GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final CurrentOptions options;
  private final Stacks stacks;
  private final HoldFindings.Source findings;

  public HoldInspector(CurrentOptions options, Stacks stacks, HoldFindings.Source findings) {

    this.stacks = stacks;
    this.options = options;
    this.findings = findings;
  }

  public void inspectOpen(Hold hold) throws ReflectiveOperationException {
    long now = System.nanoTime();
    HoldFindings notes = HoldFindings.ifAny(hold);
    if (notes != null) {
      for (HoldIo io : notes.allIo()) {
        io.catchUp(now);
      }
      HoldFindings.Waiting waiting = notes.waiting();
      if (waiting != null) {
        waiting.catchUp();
      }
      DelayedCause borrow = notes.borrow;
      if (borrow != null && borrow.isOverdue(now) && borrow.settle()) {
        notes.count(borrow.cause);
      }
      notes.ledgerIfAny().ifPresent(HoldLedger::settle);
    }
    // One without an owner is back in its pool, and was reported as leaked then.
    Holder owner = hold.owner();
    if (owner != null && hold instanceof Transaction) {
      Holder sharer = ((Transaction) hold).sharedBy();
      if (sharer != null && (owner.absence() != null || !owner.thread().isAlive())) {
        owner = sharer;
      }
      String gone = whyGone(owner);
      if (gone != null) {
        checkOrphan(findings.of(hold), gone, now);
      } else {
        if (notes != null) {
          notes.orphanedNanos = null;
        }
        checkAge((Transaction) hold, owner, now);
      }
    } else if (owner != null) {
      checkUse((Lease) hold, owner, now);
    }
  }

  /** Null while the work may yet go on, or hand its holds to other work. */
  private static @Nullable String whyGone(Holder owner) throws ReflectiveOperationException {
    if (Activities.hasLostItsThread(owner)) {
      return Activities.THREAD_ENDED;
    }
    Holder.Absence absence = owner.absence();
    RequestPart part = owner.requestPart();
    boolean ended =
        absence == Holder.Absence.REQUEST_ENDED
            || (absence == Holder.Absence.REQUEST_SUSPENDED
                && part != null
                && part.isOfEndedRequest());
    return ended ? Holder.Absence.REQUEST_ENDED.text : null;
  }

  /** Also catches a transaction that grew long and ended between two inspections. */
  public void inspectEnded(Hold hold, long nowNanos) {
    HoldFindings notes = HoldFindings.ifAny(hold);
    if (notes != null) {
      notes.holdIo.bookNow();
      notes.holdIo.publishDelayed();
      notes.holdIo.forgetStacks();
      HoldFindings.Waiting waiting = notes.waiting();
      if (waiting != null) {
        waiting.holdEnded();
      }
    }
    if (hold instanceof Transaction) {
      checkAge((Transaction) hold, null, nowNanos);
    } else {
      checkUse((Lease) hold, null, nowNanos);
    }
    if (notes != null) {
      notes.ledgerIfAny().ifPresent(HoldLedger::close);
    }
  }

  /** For when the agent stops: the calls that have not returned took until now. */
  public void bookRunningCalls(List<Hold> open) {
    long now = System.nanoTime();
    for (Hold calling : open) {
      HoldFindings notes = HoldFindings.ifAny(calling);
      TimedCall call = notes == null ? null : notes.holdIo.callInProgress;
      if (call != null) {
        open.stream()
            .filter(hold -> hold.owner() == calling.owner())
            .forEach(hold -> hold.spentInIo(now - call.startNanos));
      }
    }
  }

  /** Called when the pool has had its chance to roll back. */
  public void inspectReturned(Transaction transaction) {
    if (!transaction.hasEnded()) {
      transaction.leftOpenBy = Thread.currentThread();
      recordLeak(
          findings.of(transaction),
          "its connection went back to the pool",
          snapshot(Thread.currentThread()));
    }
  }

  private void checkOrphan(HoldFindings notes, String reason, long nowNanos) {
    // Other work may be about to take it over.
    if (notes.orphanedNanos == null) {
      notes.orphanedNanos = nowNanos;
    } else if (nowNanos - notes.orphanedNanos > ORPHAN_GRACE_NANOS) {
      recordLeak(notes, reason, stacks.onlyAt(notes.hold.site()));
      Lease lease = notes.hold.lease();
      if (lease != null) {
        lease.noteNeglect();
      }
    }
  }

  private void recordLeak(HoldFindings notes, String reason, CallStack stack) {
    if (!isWaived(Rule.LEAKED_TRANSACTION, notes.hold, stack)) {
      // Its length is the leak's effect, and no second cause.
      notes.ledger().judged.set(true);
      notes
          .ledger()
          .leaks(
              Cause.ofState(Rule.LEAKED_TRANSACTION, notes.hold, stack)
                  .doing("nothing: " + reason));
    }
  }

  /** The owner is null for a transaction that the calling thread is ending. */
  private void checkAge(Transaction transaction, @Nullable Holder owner, long nowNanos) {
    long overrun = transaction.ageNanos(nowNanos) - options.get().longNanos();
    if (overrun <= 0) {
      return;
    }
    HoldFindings notes = findings.of(transaction);
    judgeOnce(Rule.LONG_TRANSACTION, notes, owner);
    notes.ledger().overruns(overrun);
  }

  private void checkUse(Lease lease, @Nullable Holder owner, long nowNanos) {
    long idleNanos = lease.idleNanos(nowNanos);
    boolean isLong = idleNanos > options.get().longNanos();
    // Its ledger also needs to know which of its calls came before a long stretch.
    if (lease.pool != null && (isLong || (owner != null && lease.notes() != null))) {
      HoldFindings notes = findings.of(lease);
      notes.ledger().idles(idleNanos, isLong, nowNanos);
      if (isLong) {
        judgeOnce(Rule.HELD_CONNECTION, notes, owner);
        if (owner != null) {
          lease.noteNeglect();
        }
      }
    }
  }

  private void judgeOnce(Rule rule, HoldFindings notes, @Nullable Holder owner) {
    if (!notes.ledger().judged.compareAndSet(false, true)) {
      return;
    }
    Thread thread = owner == null ? Thread.currentThread() : owner.thread();
    String away = owner == null ? null : Activities.whyAway(owner);
    // The thread of absent work is doing somebody else's by now.
    CallStack stack = away == null ? snapshot(thread) : stacks.onlyAt(notes.hold.site());
    if (!isWaived(rule, notes.hold, stack)) {
      String activity = away == null ? activity(notes, thread, stack) : "nothing: " + away;
      String hint = rule == Rule.HELD_CONNECTION && owner != null ? owner.leaseHint() : null;
      notes.ledger().overstays(Cause.ofState(rule, notes.hold, stack).doing(activity).hint(hint));
    }
  }

  private boolean isWaived(Rule rule, Hold hold, CallStack stack) {
    // A guess at its site must not excuse it.
    hold.confirmSite(stack);
    return hold.isExempt()
        || Judge.isWaived(options.get(), rule, stack)
        || Judge.isAllowed(options.get(), stacks.onlyAt(hold.site()));
  }

  private CallStack snapshot(Thread thread) {
    return stacks.snapshot(thread.getStackTrace());
  }

  private static String activity(HoldFindings notes, Thread thread, CallStack stack) {
    if (stack.frames().isEmpty()) {
      return "nothing: " + Activities.THREAD_ENDED;
    }
    String state;
    if (notes.holdIo.callInProgress != null) {
      state = "waiting for I/O";
    } else if (notes.hold.isInDriver()) {
      state = "waiting for the database";
    } else if (thread.equals(Thread.currentThread())) {
      state = "just ending";
    } else {
      state = thread.getState() == Thread.State.RUNNABLE ? "running" : "sleeping or waiting";
    }
    return state + " at " + stack.site();
  }
}
