package dev.txhound.watch.wait;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.Problems;
import dev.txhound.support.Site;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.TimedCall;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Begins and ends the waits of holds, and finds the note of each. */
public final class Waits {
  /** What only the inside of the JDK's futures can tell. */
  public interface Futures {
    /** The future itself, and all that cannot complete before it. */
    Set<Object> dependentsOf(Object future);

    /** Null where its end cannot be seen without calling it. */
    @Nullable BooleanSupplier endOf(Object future);
  }

  private final Notes notes;
  private final HoldFindings.Source findings;
  private final WaitJudge judge;
  private final Stacks stacks;
  private final Futures futures;
  private final Problems problems;
  private final Map<Thread, Wait> parked = new ConcurrentHashMap<>();

  public Waits(
      Notes notes,
      HoldFindings.Source findings,
      WaitJudge judge,
      Stacks stacks,
      Futures futures,
      Problems problems) {
    this.notes = notes;
    this.findings = findings;
    this.judge = judge;
    this.stacks = stacks;
    this.futures = futures;
    this.problems = problems;
  }

  HoldWaits of(Hold hold) {
    HoldWaits known = HoldWaits.ifAny(hold);
    if (known != null) {
      return known;
    }
    HoldFindings its = findings.of(hold);
    return (HoldWaits) its.offer(new HoldWaits(its, this));
  }

  private @Nullable Waiter waiterOf(WaitingWork work) {
    Hold own = work.current();
    return work.isErrandAheadOf(own) ? work.errand() : own == null ? null : of(own);
  }

  /** What says that this work has set something going. */
  Note askBy(WaitingWork work) {
    Hold own = work.current();
    return own == null ? Note.NONE : of(own).asker.note;
  }

  /**
   * A client goes on with a call that the work has just made. Takes the call's future, if it has
   * one.
   */
  public void started(WaitingWork work, TimedCall call, @Nullable Object future) {
    started(work, call.target(), call.cost(), call::again, future);
  }

  /** Waiting for the future is I/O, which the supplier judges and times. */
  public void started(
      WaitingWork work,
      Target target,
      @Nullable IoCost cost,
      Supplier<@Nullable TimedCall> timer,
      @Nullable Object future) {
    Waiter waiter = waiterOf(work);
    if (waiter != null) {
      Hold hold = waiter.io().hold();
      StartedCall call = waiter.start(new StartedCall(of(hold).asker, target, cost, timer));
      call.startedIn(hold, future == null ? null : futures.endOf(future));
      notes.leave(future, Notes.SIGNALLED, call.note);
    }
  }

  /**
   * The calling thread is about to block. Null if that is no wait, or a part of one that has begun.
   */
  public @Nullable Wait begin(Trail trail, WaitingWork work, Way given, @Nullable Object awaited) {
    Wait outer = trail.wait;
    if (outer != null) {
      continueIn(outer, given, awaited);
      return null;
    }
    Waiter waiter = waiterOf(work);
    if (waiter == null) {
      return null;
    }
    boolean helps = given.isAPark() && !trail.helps.isEmpty();
    // A future is no lock, whatever it waits on.
    Way way =
        helps || (given.mayBeForALock() && awaited instanceof Future) ? Way.FOREIGN_RESULT : given;
    boolean hasNote = awaited != null && (way.isForAResult() || way == Way.NOTICE);
    Wait wait = new Wait(work, waiter, way, System.nanoTime());
    wait.results = helps ? trail.helps : hasNote ? List.of(awaited) : List.of();
    wait.shared = way == Way.ITEM || way == Way.SIGNAL || way == Way.PERMIT ? awaited : null;
    wait.stale = given == Way.NOTICE ? notes.behind(awaited) : Note.NONE;
    if (way.isForAResult() || way == Way.NOTICE || way == Way.ITEM) {
      presume(wait);
    }
    if (given.isAPark()) {
      parked.put(wait.thread, wait);
    }
    waiter.open = wait;
    trail.wait = wait;
    return wait;
  }

  /** The work gives up its thread, or has done so. */
  public Wait beginAbsence(
      WaitingWork work, Hold hold, Way way, @Nullable Supplier<CallStack> place, long startNanos) {
    Wait wait = new Wait(work, of(hold), way, startNanos);
    wait.place = place;
    wait.waiter.open = wait;
    return wait;
  }

  private void continueIn(Wait outer, Way inner, @Nullable Object awaited) {
    outer.hasBlocked = true;
    if (inner.isAPark() && (outer.way == Way.FOREIGN_RESULT || outer.way == Way.PERMIT)) {
      parked.put(outer.thread, outer);
    } else if (awaited != null
        && outer.way == Way.FOREIGN_RESULT
        && (inner.isForAResult() || inner == Way.NOTICE)) {
      outer.isAlsoFor(awaited);
    }
  }

  /** A call that is under way shows as one, also if it never returns. */
  private void presume(Wait wait) {
    Note note = wait.note(notes);
    Hold hold = wait.waiter.io().hold();
    StartedCall call = wait.waiter.latestStarted(note::has);
    wait.presumed = call != null ? call : wait.waiter.latestStarted(one -> one.goesOnIn(hold));
    wait.timed = wait.presumed == null ? null : wait.presumed.timeAWait();
  }

  void unparked(Thread thread, Note note) {
    Wait wait = parked.get(thread);
    if (wait != null) {
      wait.isBrought(note);
    }
  }

  /**
   * Takes what {@link #begin} has returned. If it failed, what it waited for may still be running.
   */
  public void end(Trail trail, WaitingWork work, Wait wait, boolean failed) {
    trail.wait = null;
    parked.remove(wait.thread);
    Note note = failed ? pendingFor(wait, new HashSet<>()) : wait.note(notes);
    end(work, wait, wait.tookWhatWasThere(note) ? Note.NONE : note, failed);
  }

  /** Takes what {@link #beginAbsence} has returned, and what the work goes on with. */
  public void endAbsence(WaitingWork work, Wait wait, Note note) {
    end(work, wait, note, false);
  }

  /**
   * The thread waits for these and runs tasks meanwhile, so only its parks take time. Returns what
   * to give back.
   */
  public List<Object> beginHelping(Trail trail, List<Object> results) {
    List<Object> outer = trail.helps;
    trail.helps = results;
    return outer;
  }

  public void endHelping(Trail trail, WaitingWork work, List<Object> outer) {
    List<Object> results = trail.helps;
    trail.helps = outer;
    collect(trail, work, results);
  }

  /** They count also where nobody had to park for them. */
  public void collect(Trail trail, WaitingWork work, List<Object> results) {
    Note note = Note.NONE;
    for (Object result : results) {
      note = note.and(notes.behind(result));
    }
    Waiter waiter = note.hasIo() ? waiterOf(work) : null;
    if (trail.wait != null) {
      trail.wait.isBrought(note);
    } else if (waiter != null) {
      end(work, new Wait(work, waiter, Way.RESULT, System.nanoTime()), note, false);
    }
  }

  /**
   * The work has just used a connection that other work had. If it is a later step of that work,
   * the hold has waited for all the steps between.
   *
   * @param wasIdle whether that other work had ended
   */
  public void takenOver(Trail trail, WaitingWork work, Hold hold, boolean wasIdle) {
    Errand errand = work.errand();
    Note note = wasIdle ? trail.causeOfTask() : Note.NONE;
    boolean isLaterStep = errand != null && errand.site.hold() == hold;
    if (!isLaterStep && !note.isChained) {
      return;
    }
    // Unrelated work may come at any time, so only an answer makes that time a wait.
    boolean waited =
        wasIdle && (isLaterStep || (note.answer != null && note.answer.isNewsFor(of(hold).io())));
    if (errand != null) {
      errand.publishDelayed();
      note = note.and(errand.calls());
    }
    long now = System.nanoTime();
    endAbsence(
        work,
        beginAbsence(
            work,
            hold,
            Way.NEXT_STEP,
            () -> stacks.onlyAt(hold.site()),
            waited ? now - hold.idleNanos(now) : now),
        note);
  }

  private void end(WaitingWork work, Wait wait, Note note, boolean failed) {
    wait.waiter.open = null;
    Errand errand = work.errand();
    if (errand != null) {
      errand.comesAfter(note);
    }
    Hold hold = wait.waiter.io().hold();
    if (judge.end(wait, work, note, failed)
        && wait.way.isForAResult()
        && !wait.results.isEmpty()
        && notes.mayHaveLostOne(wait.results.get(0), hold)) {
      problems.boundReached(
          "more answers came during the transaction of "
              + hold.site()
              + " than are followed, and it may have waited for one");
    }
  }

  /** Called now and then, since a wait for a hung call never ends. */
  void catchUp(Wait wait) {
    Supplier<Site> place = () -> stacks.snapshot(wait.thread.getStackTrace()).site();
    if (wait.awaitCalls(pendingFor(wait, new HashSet<>()), place) != null) {
      wait.isForIo = true;
    }
  }

  /**
   * A note passes to a stage as that runs. This adds those of running work that have yet to arrive.
   */
  private Note pendingFor(Wait wait, Set<Errand> followed) {
    Note note = wait.note(notes);
    for (HoldWaits hold : wait.results.isEmpty() ? List.<HoldWaits>of() : wait.concerned()) {
      for (Errand errand : hold.runningIfAny()) {
        Wait inner = errand.open;
        if (!followed.contains(errand) && comesBefore(errand, wait)) {
          followed.add(errand);
          note =
              note.and(errand.calls())
                  .and(inner == null ? Note.NONE : pendingFor(inner, followed).onlyCalls());
        }
      }
    }
    return note;
  }

  private boolean comesBefore(Errand errand, Wait wait) {
    for (Object result : errand.results()) {
      if (wait.results.stream().anyMatch(futures.dependentsOf(result)::contains)) {
        return true;
      }
    }
    return false;
  }
}
