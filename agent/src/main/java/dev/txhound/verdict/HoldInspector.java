package dev.txhound.verdict;

import dev.txhound.config.CurrentOptions;
import dev.txhound.config.Level;
import dev.txhound.config.Rule;
import dev.txhound.finding.Cause;
import dev.txhound.finding.Finding;
import dev.txhound.finding.Findings;
import dev.txhound.stack.Site;
import dev.txhound.stack.Snapshot;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Hold;
import dev.txhound.track.Holder;
import dev.txhound.track.Transaction;
import dev.txhound.work.HandOffs;
import dev.txhound.work.Waits;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Looks at holds while they last and as they end, for what only time shows. */
public final class HoldInspector {
  private static final long ORPHAN_GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Findings findings;
  private final HandOffs handOffs;

  public HoldInspector(
      CurrentOptions options, Stacks stacks, Findings findings, HandOffs handOffs) {
    this.stacks = stacks;
    this.options = options;
    this.findings = findings;
    this.handOffs = handOffs;
  }

  public void inspectOpen(Hold hold) {
    long now = System.nanoTime();
    HoldFindings notes = HoldFindings.ifAny(hold);
    if (notes != null) {
      notes.forEachIo(holdIo -> holdIo.catchUp(now));
      Waits waits = notes.waits.get();
      if (waits != null) {
        waits.catchUp();
      }
      DelayedCause borrow = notes.borrow;
      if (borrow != null && borrow.isOverdue(now) && borrow.settle()) {
        notes.count(borrow.cause);
      }
    }
    // One without an owner is back in its pool, and was reported as leaked then.
    Holder owner = hold.owner();
    if (owner != null && hold instanceof Transaction) {
      if (!owner.thread().isAlive()) {
        checkOrphan(HoldFindings.of(hold, findings), "its thread has ended", now);
      } else if (notes != null && notes.leftBy == owner) {
        checkOrphan(notes, "its request has ended", now);
      } else {
        if (notes != null) {
          notes.orphanedNanos = null;
        }
        checkAge((Transaction) hold, owner.thread(), now);
      }
    }
  }

  /** Also catches a transaction that grew long and ended between two inspections. */
  public void inspectEnded(Hold hold, long nowNanos) {
    HoldFindings notes = HoldFindings.ifAny(hold);
    if (notes != null) {
      notes.forEachIo(HoldIo::publishLookup);
      handOffs.holdEnded(notes);
    }
    if (hold instanceof Transaction) {
      checkAge((Transaction) hold, Thread.currentThread(), nowNanos);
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
      recordLeak(
          HoldFindings.of(transaction, findings),
          "its connection went back to the pool",
          snapshot(Thread.currentThread()).frames());
    }
  }

  public void requestEnded(Hold transaction, Holder holder) {
    HoldFindings.of(transaction, findings).leftBy = holder;
  }

  private void checkOrphan(HoldFindings notes, String reason, long nowNanos) {
    // Another thread may be about to take it over.
    if (notes.orphanedNanos == null) {
      notes.orphanedNanos = nowNanos;
    } else if (nowNanos - notes.orphanedNanos > ORPHAN_GRACE_NANOS) {
      recordLeak(notes, reason, List.of());
    }
  }

  private void recordLeak(HoldFindings notes, String reason, List<StackTraceElement> stack) {
    // Its length is the leak's effect, and no second cause.
    notes.judgedAsLong.set(true);
    if (!isWaived(Rule.LEAKED_TRANSACTION, notes.hold, stack)) {
      List<StackTraceElement> shown =
          stack.isEmpty() ? List.of(notes.hold.site().toElement()) : stack;
      notes.count(
          new Cause(Rule.LEAKED_TRANSACTION, notes.hold, shown).doing("nothing: " + reason));
    }
  }

  private void checkAge(Transaction transaction, Thread thread, long nowNanos) {
    long overrun = transaction.ageNanos(nowNanos) - options.get().longNanos();
    if (overrun <= 0) {
      return;
    }
    HoldFindings notes = HoldFindings.of(transaction, findings);
    if (notes.judgedAsLong.compareAndSet(false, true)) {
      Snapshot stack = snapshot(thread);
      if (!isWaived(Rule.LONG_TRANSACTION, transaction, stack.frames())) {
        Cause cause = new Cause(Rule.LONG_TRANSACTION, transaction, stack.frames());
        notes.longFinding = notes.count(cause.doing(activity(notes, thread, stack)));
      }
    }
    Finding finding = notes.longFinding;
    if (finding != null) {
      long booked = notes.bookedOverrunNanos.getAndAccumulate(overrun, Math::max);
      finding.overrunNanos.add(Math.max(0, overrun - booked));
    }
  }

  private boolean isWaived(Rule rule, Hold hold, List<StackTraceElement> stack) {
    return hold.isExempt()
        || options.get().level(rule) == Level.IGNORED
        || Stream.concat(Stream.of(hold.site()), stack.stream().map(Site::of))
            .anyMatch(
                site -> options.get().allowed().coversMethod(site.className(), site.method()));
  }

  private Snapshot snapshot(Thread thread) {
    return stacks.snapshot(thread.getStackTrace());
  }

  private static String activity(HoldFindings notes, Thread thread, Snapshot stack) {
    if (stack.frames().isEmpty()) {
      return "nothing: its thread has ended";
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
