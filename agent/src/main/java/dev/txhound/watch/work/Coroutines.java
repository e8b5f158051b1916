package dev.txhound.watch.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.wait.Note;
import dev.txhound.watch.wait.Wait;
import dev.txhound.watch.wait.Waits;
import dev.txhound.watch.wait.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Carries a coroutine's holds, request and test from each of its runs to the next, on whichever
 * thread. The time between two runs is a wait.
 */
public final class Coroutines {
  /** Finds what all the steps of one coroutine have in common. */
  @FunctionalInterface
  public interface Identity {
    Object of(Object step);
  }

  /** What one coroutine carries. Most have nothing to carry, and so none of these. */
  private final class Carried extends ResumableWork.Runs {
    final SuspensionPlaces places =
        new SuspensionPlaces(stacks, frame -> frame.className().equals(runner));
    final AtomicReference<@Nullable Wait> wait = new AtomicReference<>();

    /** Its latest run, and when that ended if it has. */
    volatile @Nullable Run latest;

    volatile long leftNanos;

    /** Comes before the part that its first run happened to be inside of. */
    volatile @Nullable CoroutinePart own;

    final @Nullable RequestPart requestPart;
    final @Nullable TestRun test;

    Carried(Run first) {
      latest = first;
      requestPart = first.requestPart();
      test = first.test();
    }

    Carried(CoroutinePart own, @Nullable TestRun test) {
      this.own = own;
      this.requestPart = null;
      this.test = test;
    }
  }

  private final class Run extends ResumableWork {
    /** Both are null once it has ended, since the map must not keep the coroutine alive. */
    private @Nullable Object step;

    private @Nullable Object coroutine;

    private @Nullable Carried carried;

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
      carried =
          orMake
              ? byCoroutine.putIfAbsent(coroutine, new Carried(this))
              : byCoroutine.get(coroutine);
      return carried;
    }

    boolean hasApplicationFrame() {
      return stacks
          .snapshot(new Throwable().getStackTrace())
          .above(frame -> frame.className().equals(runner))
          .hasApplicationFrame();
    }
  }

  private final Identity identity;
  private final WeakIdentityMap<Carried> byCoroutine = new WeakIdentityMap<>();

  private final Stacks stacks;
  private final Waits waits;

  private final String runner;

  /** The runner is the class of the frame beneath those of each run. */
  public Coroutines(Identity identity, String runner, Stacks stacks, Waits waits) {
    this.stacks = stacks;

    this.runner = runner;
    this.waits = waits;
    this.identity = identity;
  }

  /** If the work is a run of a coroutine, all of that coroutine has this part from now on. */
  public static void serve(Work work, RequestPart part) {
    Carried carried = work instanceof Run ? ((Run) work).findRuns(true) : null;
    if (carried != null) {
      carried.own = CoroutinePart.same(part);
      work.setRequestPart(part);
    }
  }

  /** Whether a library's step has been resumed, so that its callers are not on the stack. */
  public static boolean isInStepOfLibrary(Work work) {
    return work instanceof Run && !((Run) work).hasApplicationFrame();
  }

  /**
   * The work starts a coroutine, which then works for the same request.
   *
   * @param blocks whether the work stands still until that has ended
   */
  public void start(Work work, Object coroutine, boolean blocks) {
    RequestPart part = work.requestPart();
    if (part != null && part.canHandOff()) {
      CoroutinePart own = blocks ? CoroutinePart.same(part) : CoroutinePart.childOf(part);
      byCoroutine.put(coroutine, new Carried(own, work.startsServices() ? null : work.test()));
    }
  }

  /** The work is about to be suspended until these coroutines have ended. */
  public void awaits(Work work, Object... others) {
    RequestPart part = work.requestPart();
    if (part != null && work instanceof Run) {
      List<CoroutinePart> children = new ArrayList<>();
      for (Object other : others) {
        Carried carried = byCoroutine.get(other);
        CoroutinePart child = carried == null ? null : carried.own;
        if (child != null) {
          children.add(child);
        }
      }
      CoroutinePart.await(part, children);
    }
  }

  /** Begins a run, for the first time or after a suspension. */
  public Work resume(Work enclosing, Object step) {
    Run run = new Run(enclosing, step);
    Carried carried = run.findRuns(run.test() != null && !run.test().isOver());
    if (carried != null) {
      // Whoever woke it is not whom it works for.
      CoroutinePart own = carried.own;
      RequestPart part = carried.requestPart;
      if (own != null) {
        run.setRequestPart(own.resume(enclosing instanceof Run ? null : enclosing.requestPart()));
      } else {
        run.setRequestPart(part == null || part == run.requestPart() ? part : part.unawaited());
      }
      run.setTest(carried.test);
      run.goOnFrom(carried);
      Run before = carried.latest;
      carried.latest = run;
      if (carried.wait.get() == null && before != null && before.absence() != null) {
        beginWait(run, carried, carried.leftNanos);
      }
    }
    return run;
  }

  /**
   * Notes the line at which the work may soon be suspended. False unless it is a coroutine that
   * holds something.
   */
  public boolean passes(Work work) {
    Carried carried = work instanceof Run && work.holdsAny() ? ((Run) work).carried : null;
    if (carried != null) {
      carried.places.add();
    }
    return carried != null;
  }

  /**
   * The same, for work that asks to be suspended. The wait begins now, as its next run can at any
   * moment.
   */
  public boolean asksToWait(Work work) {
    boolean holds = passes(work);
    if (holds && !hasWaited(work)) {
      beginWait(work, requireNonNull(((Run) work).carried), System.nanoTime());
    }
    return holds;
  }

  /** Whether a run that has just begun must be told what woke it. */
  public boolean hasWaited(Work work) {
    Carried carried = ((Run) work).carried;
    return carried != null && carried.wait.get() != null;
  }

  /**
   * Ends the wait of work that {@link #hasWaited}, or that {@link #asksToWait} and had no need to.
   */
  public void goesOn(Work work, Note note) {
    Wait wait = requireNonNull(((Run) work).carried).wait.getAndSet(null);
    if (wait != null) {
      waits.endAbsence(work, wait, note);
    }
  }

  private void beginWait(Work run, Carried carried, long startNanos) {
    Hold hold = run.holdsAny() ? run.current() : null;
    if (hold != null) {
      SuspensionPlaces places = carried.places;
      Site opener = hold.site();
      carried.wait.set(
          waits.beginAbsence(run, hold, Way.SUSPENSION, () -> places.latestOr(opener), startNanos));
    }
  }

  /** Takes what {@link #resume} has returned. */
  public void suspend(Work work) {
    Run run = (Run) work;
    run.step = null;
    run.coroutine = null;
    if (run.carried != null && run.carried.latest == run) {
      run.carried.leftNanos = System.nanoTime();
    }
    run.leave(Holder.Absence.COROUTINE_SUSPENDED);
  }
}
