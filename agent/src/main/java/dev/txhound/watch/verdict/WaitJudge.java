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
   * This and the next three are called by the work that waited. Here no call is behind it.
   *
   * @param heardFrom whom the thread that ended it had just heard from, for all that
   */
  public void end(OpenWait wait, Holder holder, @Nullable Target heardFrom) {
    end(
        wait,
        nanos -> {
          if (isDueForALook(wait.waits, nanos)) {
            judgeByItsPlace(wait, holder, nanos, heardFrom, false);
          }
        });
  }

  /** The answer of a call that has had no verdict has ended it. */
  public void endForAnswer(OpenWait wait, Holder holder, Target from) {
    if (neverReported.isDatabase(from)) {
      endForIo(wait, holder, IoCost.DATABASE);
    } else {
      end(wait, nanos -> judgeByItsPlace(wait, holder, nanos, from, true));
    }
  }

  /** It was for a call that has had its verdict. Returns its time. */
  public long endForIo(OpenWait wait, Holder holder, IoCost cost) {
    return end(wait, nanos -> book(cost, holder, nanos + takeEarlierTries(wait)));
  }

  /** The same for a call that books its own time. */
  public long endForBookedIo(OpenWait wait, Holder holder) {
    return endForIo(wait, holder, IoCost.ALLOWED);
  }

  private long end(OpenWait wait, LongConsumer verdict) {
    WaitTimes waits = wait.waits;
    long nanos = wait.unbookedNanos(System.nanoTime());
    waits.lock.lock();
    try {
      withdrawProvisional(wait);
      if (!waits.io.hold().hasEnded()) {
        verdict.accept(nanos);
        settle(waits);
      }
      return nanos;
    } finally {
      waits.lock.unlock();
    }
  }

  private static void withdrawProvisional(OpenWait wait) {
    WaitTimes waits = wait.waits;
    LongConsumer provisional = waits.provisional;
    if (waits.open == wait) {
      waits.open = null;
    }
    if (provisional != null) {
      provisional.accept(-waits.provisionalNanos);
      waits.provisional = null;
      waits.provisionalNanos = 0;
    }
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

  /** If not, the time is kept for the next look. */
  private boolean isDueForALook(WaitTimes waits, long nanos) {
    if (waits.unplacedNanos + nanos > options.get().waitNanos() / LOOKS_PER_THRESHOLD) {
      return !waits.io.isHandedOff() || waits.io.latestStep != null;
    }
    waits.unplacedNanos += nanos;
    return false;
  }

  private void judgeByItsPlace(
      OpenWait wait, Holder holder, long nanos, @Nullable Target heardFrom, boolean isAnswer) {
    WaitTimes waits = wait.waits;
    Frames frames = framesOf(wait);

    IoCost ofCall = frames == null ? IoCost.DATABASE : waits.io.costOfCallAt(frames);
    if (frames == null) {
      waits.unplacedNanos = 0;
    } else if (ofCall != null) {
      book(ofCall, holder, nanos + waits.drain(frames));
    } else if (heardFrom != null && isAnswer) {
      judgeAnswer(wait, holder, heardFrom, frames, nanos + waits.drain(frames));
    } else {
      WaitTimes.Place place = placeOf(waits, frames, wait.kind);
      if (place != null) {
        waits.add(place, nanos + waits.unplacedNanos);
        if (heardFrom != null) {
          place.cause.hint(
              "the thread that ended the wait had just heard from " + heardFrom.shown());
        }
      }
      waits.unplacedNanos = 0;
    }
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
    book(io.charge(cause), holder, nanos);
  }

  private @Nullable CallStack stackUnlessExcused(HoldIo io) {
    NeverReported.Search search = neverReported.searchForWait();
    return search.unlessExcused(
        stacks.capture(search::excusesEarly), io.handedOff == null ? null : io.handedOff.origin());
  }

  /** Null where a mere wait breaks no rule. */
  WaitTimes.@Nullable Place placeOf(WaitTimes waits, Frames frames, WaitKind kind) {
    return waits.io.isHandedOff()
            || !(waits.io.hold() instanceof Transaction)
            || Judge.isWaived(options.get(), Rule.WAIT_IN_TRANSACTION, frames)
        ? null
        : waits.placeOf(frames, kind);
  }

  /** The caller has the lock. */
  void settle(WaitTimes waits) {

    waits.settle(options.get().waitNanos());
  }

  /** Called now and then while a hold lasts, and as it ends. */
  void catchUp(WaitTimes waits, boolean ended) {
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
