package dev.txhound.work;

import dev.txhound.caller.RequestPart;
import dev.txhound.caller.TestRun;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.track.Holder;
import org.jspecify.annotations.Nullable;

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

  /** What one coroutine carries. Most have nothing to carry, and so none of these. */
  private static final class Carried extends ResumableWork.Runs {
    final @Nullable RequestPart requestPart;
    final @Nullable TestRun test;

    Carried(Work first) {
      requestPart = first.requestPart;
      test = first.test;
    }
  }

  private final class Run extends ResumableWork {
    /** Both are null once it has ended, since the map must not keep the coroutine alive. */
    private @Nullable Object step;

    private @Nullable Object coroutine;

    Run(Work enclosing, Object step) {
      super(enclosing);
      this.step = step;
    }

    @Override
    @Nullable Carried findRuns(boolean orMake) {
      if (step == null || (!orMake && byCoroutine.isEmpty())) {
        return null;
      }
      if (coroutine == null) {
        coroutine = identity.of(step);
      }
      return orMake
          ? byCoroutine.putIfAbsent(coroutine, new Carried(this))
          : byCoroutine.get(coroutine);
    }
  }

  private final Identity identity;
  private final WeakIdentityMap<Carried> byCoroutine = new WeakIdentityMap<>();

  public Coroutines(Identity identity) {
    this.identity = identity;
  }

  /** Begins a run, for the first time or after a suspension. */
  public Work resume(Work enclosing, Object step) {
    Run run = new Run(enclosing, step);
    Carried carried = run.findRuns(run.test != null && !run.test.isOver());
    if (carried != null) {
      // Whoever woke it is not whom it works for.
      RequestPart part = carried.requestPart;
      run.requestPart = part == null || part == run.requestPart ? part : part.unawaited();
      run.test = carried.test;
      run.goOnFrom(carried);
    }
    return run;
  }

  /** Takes what {@link #resume} has returned. */
  public void suspend(Work work) {
    Run run = (Run) work;
    run.step = null;
    run.coroutine = null;
    run.leave(Holder.Absence.COROUTINE_SUSPENDED);
  }
}
