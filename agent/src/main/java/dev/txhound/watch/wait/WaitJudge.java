package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.verdict.TimedCall;
import org.jspecify.annotations.Nullable;

/** Gives a wait the verdict that its note calls for: it was for the network, or a mere wait. */
public final class WaitJudge {
  /** Waits get a look at the stack whenever they add up to this part of the threshold. */
  private static final int LOOKS_PER_THRESHOLD = 20;

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Judge judge;

  public WaitJudge(CurrentOptions options, Stacks stacks, Judge judge) {
    this.options = options;
    this.stacks = stacks;
    this.judge = judge;
  }

  /** Called by the work that waited. True if nothing is behind the wait. */
  boolean end(Wait wait, Holder work, Note note, boolean failed) {
    HoldIo io = wait.waiter.io();
    Answer answer = note.answer != null && note.answer.isNewsFor(io) ? note.answer : null;
    ErrandCall awaited =
        wait.awaitCalls(
            note, () -> wait.place != null ? wait.place.get().site() : stacks.opener().site);
    if (wait.presumed != null && wait.timed != null) {
      if (note.has(wait.presumed) || (awaited == null && wait.presumed.explains(failed, answer))) {
        wait.timed.finish(work, true);
        return false;
      }
      wait.timed.withdraw();
    }
    long nanos = wait.unbookedNanos();
    IoCost cost = awaited != null ? IoCost.ALLOWED : knownCost(wait, note, answer);
    wait.waiter
        .times()
        .change(
            options.get().waitNanos(),
            times -> {
              if (!io.hold().hasEnded()) {
                if (wait.provisional != null) {
                  wait.provisional.accept(-wait.provisionalNanos);
                }
                book(wait, work, times, nanos, cost, note, answer);
              }
            });
    if (awaited != null && wait.waiter instanceof HoldWaits) {
      awaited.takesUp(failed ? 0 : nanos, note);
    }
    return cost == null && answer == null;
  }

  /** Null unless the wait was for something that has had its verdict. */
  private @Nullable IoCost knownCost(Wait wait, Note note, @Nullable Answer answer) {
    StartedCall started =
        wait.waiter.latestStarted(
            call -> note.has(call) || (answer != null && call.isAnsweredBy(answer)));
    TimedCall timed = started == null ? null : started.timeAWait();
    if (timed != null) {
      timed.withdraw();
      return timed.cost();
    } else if (answer != null && answer.wasJudgedUnder(wait.waiter.io())) {
      return IoCost.ALLOWED;
    }
    return answer != null && isCall(wait, note) && judge.neverReported.isDatabase(answer.from)
        ? IoCost.DATABASE
        : null;
  }

  private static boolean isCall(Wait wait, Note note) {
    return !(wait.way.mayBeForALock() || requireNonNull(note.answer).mayEndALock)
        || wait.hasAskedFor(note);
  }

  private void book(
      Wait wait,
      Holder work,
      WaitTimes times,
      long nanos,
      @Nullable IoCost known,
      Note note,
      @Nullable Answer answer) {
    HoldIo io = wait.waiter.io();
    boolean isCall = known != null || (answer != null && isCall(wait, note));
    boolean looks = known != null ? times.hasPlaces() : isCall || isDueForALook(io, times, nanos);
    CallStack frames =
        !looks ? null : wait.place != null ? wait.place.get() : judge.stackOfWait(io);
    IoCost cost = known != null || frames == null ? known : io.costOfCallAt(frames);
    if (cost == null && frames != null && isCall) {
      cost = judge.costOfAnswer(io, requireNonNull(answer).from, frames);
    }
    if (cost != null) {
      // With the waits on the same line that timed out before this one.
      long all = nanos + (frames == null ? 0 : times.drain(frames));
      cost.add(all);
      work.spentInIo(cost == IoCost.DATABASE ? 0 : all);
    } else if (looks) {
      WaitTimes.Place place = frames == null ? null : placeOf(wait.waiter, frames, wait.way);
      times.place(place, nanos);
      if (place != null && answer != null) {
        place.cause.hint(
            "the thread that ended the wait had just heard from " + answer.from.shown());
      }
    }
  }

  /** If not, the time is kept for the next look. */
  private boolean isDueForALook(HoldIo io, WaitTimes times, long nanos) {
    return !times.keeps(nanos, options.get().waitNanos() / LOOKS_PER_THRESHOLD)
        && (io.handedOff == null || io.hasCalled());
  }

  /** Null where a mere wait breaks no rule. */
  WaitTimes.@Nullable Place placeOf(Waiter waiter, CallStack frames, Way way) {
    return waiter instanceof HoldWaits
            && waiter.io().hold() instanceof Transaction
            && !Judge.isWaived(options.get(), Rule.WAIT_IN_TRANSACTION, frames)
        ? waiter.times().placeOf(frames, way)
        : null;
  }
}
