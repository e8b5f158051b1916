package dev.txhound.work;

import dev.txhound.caller.RequestPart;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.track.Holder;

/**
 * Carries a coroutine's holds and test from each of its runs to the next, on whichever thread, and
 * with them its request.
 */
public final class Coroutines {
  /** Finds what all the steps of one coroutine have in common. */
  @FunctionalInterface
  public interface Identity {
    Object of(Object step);
  }

  private final Identity identity;

  /** The latest run of each coroutine that has something to carry. Most have nothing. */
  private final WeakIdentityMap<Work> latestRuns = new WeakIdentityMap<>();

  public Coroutines(Identity identity) {
    this.identity = identity;
  }

  /** Begins a run, for the first time or after a suspension. */
  public Work resume(Work enclosing, Object step) {
    Work work = new Work(enclosing);
    work.isCoroutine = true;
    work.onFirstHold = holding -> latestRuns.put(identity.of(step), holding);
    if (latestRuns.isEmpty() && !hasCaller(work)) {
      return work;
    }
    Object coroutine = identity.of(step);
    Work earlier = latestRuns.remove(coroutine);
    if (earlier != null) {
      // Whoever woke it is not whom it works for.
      RequestPart part = earlier.requestPart;
      work.requestPart = part == null || part == work.requestPart ? part : part.unawaited();
      work.test = earlier.test;
      work.takeOver(earlier);
    }
    if (work.onFirstHold != null && hasCaller(work)) {
      work.onFirstHold = null;
      latestRuns.put(coroutine, work);
    }
    return work;
  }

  private static boolean hasCaller(Work work) {
    return work.test != null && !work.test.isOver();
  }

  public void suspend(Work work) {
    // It leads to the coroutine, which the map must not keep alive.
    work.onFirstHold = null;
    work.leave(Holder.Absence.COROUTINE_SUSPENDED);
  }
}
