package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frames;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on a wait under a hold: it was for the network, or it was a mere wait. */
public final class WaitJudge {
  /** Waits get a look at the stack whenever they add up to this part of the threshold. */
  private static final int LOOKS_PER_THRESHOLD = 20;

  private final CurrentOptions options;
  private final Stacks stacks;
  private final NeverReported neverReported;

  public WaitJudge(CurrentOptions options, Stacks stacks, NeverReported neverReported) {
    this.options = options;
    this.stacks = stacks;
    this.neverReported = neverReported;
  }

  /**
   * Called by the work that waited.
   *
   * @param handedOff the cost of I/O that it was for, and that has had its verdict
   * @param answer what its waker had received
   */
  public void end(
      OpenWait wait, Holder holder, @Nullable IoCost handedOff, @Nullable Answer answer) {
    HoldWaits waits = wait.waits;
    long nanos = wait.unbookedNanos(System.nanoTime());
    waits.lock.lock();
    try {
      boolean wasSeen = withdrawProvisional(wait);
      if (waits.io.hold().hasEnded()) {
        return;
      }
      Answer news = answer != null && answer.isNewsFor(waits.io) ? answer : null;
      IoCost known = handedOff != null || news == null ? handedOff : costOf(news, waits.io);
      if (known != null) {
        long earlier = takeEarlierTries(wait);
        // Handed-off work has booked that time itself.
        book(known == handedOff ? IoCost.ALLOWED : known, holder, earlier);
        book(known, holder, nanos);
      } else if (news != null || isRepeated(wait) || isDueForALook(waits, nanos)) {
        judgeByItsPlace(wait, holder, news, nanos);
      } else if (!wasSeen) {
        return;
      }
      settle(waits);
    } finally {
      waits.lock.unlock();
    }
  }

  private static boolean withdrawProvisional(OpenWait wait) {
    HoldWaits waits = wait.waits;
    LongConsumer provisional = waits.provisional;
    if (waits.open == wait) {
      waits.open = null;
    }
    if (provisional != null) {
      provisional.accept(-waits.provisionalNanos);
      waits.provisional = null;
      waits.provisionalNanos = 0;
    }
    return provisional != null;
  }

  /** Null unless the call that this answers is known already. */
  private @Nullable IoCost costOf(Answer answer, HoldIo io) {
    if (answer.wasJudgedFor(io)) {
      return IoCost.ALLOWED;
    }
    return neverReported.isDatabase(answer.from) ? IoCost.DATABASE : io.costElsewhere(answer.from);
  }

  /** The time of the waits on the same line that timed out before this one. */
  private long takeEarlierTries(OpenWait wait) {
    Frames frames = wait.waits.hasPlaces() ? framesOf(wait) : null;
    return frames == null ? 0 : wait.waits.drain(frames);
  }

  private @Nullable Frames framesOf(OpenWait wait) {
    return wait.place != null ? wait.place.get() : stackUnlessExcused(wait.waits.io);
  }

  private static void book(IoCost cost, Holder holder, long nanos) {
    cost.add(nanos);
    holder.spentInIo(cost.kind == IoCost.Kind.DATABASE ? 0 : nanos);
  }

  private static boolean isRepeated(OpenWait wait) {
    HoldWaits.Unconfirmed last = wait.waits.unconfirmed;
    return last != null && last.shared == wait.shared;
  }

  /** If not, the time is kept for the next look. */
  private boolean isDueForALook(HoldWaits waits, long nanos) {
    if (waits.unplacedNanos + nanos > options.get().waitNanos() / LOOKS_PER_THRESHOLD) {
      return !waits.io.isHandedOff() || waits.io.latestStep != null;
    }
    waits.unplacedNanos += nanos;
    return false;
  }

  private void judgeByItsPlace(OpenWait wait, Holder holder, @Nullable Answer answer, long waited) {
    HoldWaits waits = wait.waits;
    Frames frames = framesOf(wait);
    long nanos = waited + takeUnconfirmed(wait, frames);
    IoCost ofCall = frames == null ? IoCost.DATABASE : waits.io.costOfCallAt(frames);
    if (frames == null) {
      waits.unplacedNanos = 0;
    } else if (ofCall != null) {
      book(ofCall, holder, nanos + waits.drain(frames));
    } else if (answer != null) {
      judgeAnswer(wait, holder, answer.from, frames, nanos + waits.drain(frames));
    } else {
      HoldWaits.Place place = placeOf(waits, frames, wait.kind);
      if (place != null) {
        waits.add(place, nanos + waits.unplacedNanos);
      }
      waits.unplacedNanos = 0;
    }
  }

  /** Whoever waits again, on the same line for the same thing, was woken for somebody else. */
  private static long takeUnconfirmed(OpenWait wait, @Nullable Frames frames) {
    HoldWaits waits = wait.waits;
    HoldWaits.Unconfirmed last = waits.unconfirmed;
    if (last == null) {
      return 0;
    }
    boolean goesOn =
        last.shared == wait.shared
            && frames != null
            && frames.elements().equals(last.frames.elements())
            && last.delayed.settle();
    waits.publishAnswer();
    waits.unconfirmed = null;
    return goesOn ? last.nanos : 0;
  }

  private void judgeAnswer(OpenWait wait, Holder holder, Target from, Frames frames, long nanos) {
    HoldIo io = wait.waits.io;
    Rule rule =
        io.hold() instanceof Lease ? Rule.IO_HOLDING_CONNECTION : Rule.NETWORK_IN_TRANSACTION;
    if (from.isAllowedBy(options.get().allowed()) || Judge.isWaived(options.get(), rule, frames)) {
      book(IoCost.ALLOWED, holder, nanos);
      return;
    }
    Cause cause =
        io.notes
            .causeAt(rule, frames)
            .call(Operation.RECEIVE, from)
            .hint(Judge.hint(io.hold(), frames));
    if (wait.shared == null) {
      book(io.charge(cause), holder, nanos);
    } else {
      wait.waits.unconfirmed = new HoldWaits.Unconfirmed(wait.shared, cause, frames, nanos);
    }
  }

  private @Nullable CallStack stackUnlessExcused(HoldIo io) {
    NeverReported.Search search = neverReported.searchForWait();
    return search.unlessExcused(
        stacks.capture(search::excusesEarly), io.handedOff == null ? null : io.handedOff.origin());
  }

  /** Null where a mere wait breaks no rule. */
  HoldWaits.@Nullable Place placeOf(HoldWaits waits, Frames frames, WaitKind kind) {
    return waits.io.isHandedOff()
            || !(waits.io.hold() instanceof Transaction)
            || Judge.isWaived(options.get(), Rule.WAIT_IN_TRANSACTION, frames)
        ? null
        : waits.placeOf(frames, kind);
  }

  /** The caller has the lock. */
  void settle(HoldWaits waits) {
    HoldWaits.Unconfirmed refuted = waits.refuted;
    waits.refuted = null;
    HoldWaits.Place place = refuted == null ? null : placeOf(waits, refuted.frames, WaitKind.LOCK);
    if (refuted != null && place != null) {
      waits.add(place, refuted.nanos);
    }
    waits.settle(options.get().waitNanos());
  }

  /** Called now and then while a hold lasts, and as it ends. */
  void catchUp(HoldWaits waits, boolean ended) {
    waits.lock.lock();
    try {
      settle(waits);
      if (ended) {
        waits.holdEnded();
      }
    } finally {
      waits.lock.unlock();
    }
  }
}
