package dev.txhound.probe.work;

import dev.txhound.caller.RequestPart;
import dev.txhound.probe.GuardedExit;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Rules;
import dev.txhound.probe.ThreadContext;
import dev.txhound.verdict.HoldIo;
import dev.txhound.verdict.Judge;
import dev.txhound.verdict.TimedCall;
import dev.txhound.weave.HookPoint;
import dev.txhound.work.Coroutines;
import dev.txhound.work.HandedOffRun;
import dev.txhound.work.Tasks;
import dev.txhound.work.Waits;
import dev.txhound.work.Work;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a method can mean for a unit of work. Tasks are never wrapped or replaced. */
public final class WorkHooks {
  /** Tells a run of a handed-off task what it produces and depends on. */
  @FunctionalInterface
  public interface Describer {
    void describe(HandedOffRun run, Object task);
  }

  private static final Describer NOTHING_TO_TELL = (run, task) -> {};

  public final Hooks hooks;
  private final Tasks tasks;
  private final Judge judge;

  public WorkHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.tasks = rules.tasks;
    this.judge = rules.judge;
  }

  /** What a driver, a pool or a client that is judged as a whole hands off is its own business. */
  private static boolean isApplications(ThreadContext thread) {
    return !thread.excused && thread.activeCategory == null && !thread.jdbc.inPool;
  }

  /** The thread makes a new task, or submits one. */
  public void handOff(ThreadContext thread, @Nullable Object task, boolean isNew) {
    if (task != null) {
      tasks.mayRunAgain(thread.work, task);
      if (isApplications(thread)) {
        tasks.handOff(thread.work, task, isNew);
      }
    }
  }

  public void startThread(ThreadContext thread, @Nullable Thread started) {
    if (started != null && isApplications(thread)) {
      tasks.startThread(thread.work, started);
    }
  }

  /** The thread has nothing to do now but this task of this executor, or nothing at all. */
  public void turnTo(ThreadContext thread, @Nullable Object task, @Nullable Object executor) {
    thread.leaveAllCalls();
    endOutermost(thread);
    if (task != null && tasks.isHandedOff(task)) {
      thread.work = tasks.start(null, task);
      HandedOffRun run = thread.work.handedOff();
      if (run != null) {
        run.produces(executor);
      }
    }
  }

  /** Most tasks leave nothing behind, and then the next one can use the same object. */
  private void endOutermost(ThreadContext thread) {
    Work ended = thread.work;
    if (!ended.isBlank()) {
      thread.work = new Work(null);
      tasks.end(ended);
    }
  }

  /** The method runs the subject, which is a task. */
  public void runs(HookPoint<?, ?> point) {
    runs(point, NOTHING_TO_TELL);
  }

  public void runs(HookPoint<?, ?> point, Describer describer) {
    hooks.addForWork(
        point, (thread, task, none) -> task == null ? null : run(thread, task, describer));
  }

  private Hook.@Nullable Exit run(ThreadContext thread, Object task, Describer describer) {
    Work outer = thread.work;
    if (outer.runs(task)) {
      // One run, through several of the task's methods.
      describe(outer, task, describer);
      return null;
    }
    if (outer.isBlank() && !tasks.isHandedOff(task)) {
      if (thread.afterTask == null) {
        thread.afterTask = GuardedExit.of(thread, (result, failure) -> endOutermost(thread));
      }
      return thread.afterTask;
    }
    Work work = tasks.start(outer, task);
    describe(work, task, describer);
    Hook.Exit exit =
        (result, failure) -> {
          thread.work = outer;
          tasks.end(work);
        };
    thread.work = work;
    return exit;
  }

  private static void describe(Work work, Object task, Describer describer) {
    HandedOffRun run = work.handedOff();
    Work enclosing = work.enclosing();
    if (run != null && (enclosing == null || enclosing.handedOff() != run)) {
      describer.describe(run, task);
    }
  }

  /** The method runs a coroutine, from the step that is the subject up to its next suspension. */
  public void resumes(HookPoint<?, ?> point, Coroutines coroutines, Predicate<Object> isCoroutine) {
    hooks.add(
        point,
        (thread, step, none) -> {
          if (step == null || !isCoroutine.test(step)) {
            return null;
          }
          Work outer = thread.work;
          Work work = coroutines.resume(outer, step);
          Hook.Exit exit =
              (result, failure) -> {
                thread.work = outer;
                coroutines.suspend(work);
              };
          thread.work = work;
          return exit;
        });
  }

  /** The method releases those who wait for the subject. */
  public void signals(HookPoint<?, ?> point) {
    hooks.addForWork(
        point,
        (thread, signalled, none) -> {
          HandedOffRun run = thread.work.handedOff();
          if (run != null && signalled != null) {
            run.signals(signalled);
          }
          return null;
        });
  }

  /** The method waits for the subject. */
  public void awaits(HookPoint<?, ?> point) {
    awaits(point, (thread, awaited, none) -> awaitUnderHold(thread, awaited, true));
  }

  /** The same for a wait that runs tasks meanwhile, and so is never one for a client's answer. */
  public void awaitsAndHelps(HookPoint<?, ?> point) {
    awaits(point, (thread, awaited, none) -> awaitUnderHold(thread, awaited, false));
  }

  private void awaits(HookPoint<?, ?> point, Hook<Object, Object> underHold) {
    hooks.addForWork(
        point.neverFired(),
        Hook.<Object, Object>both(
            (thread, awaited, none) -> awaitForRequest(thread.work.requestPart, awaited),
            underHold));
  }

  private Hook.@Nullable Exit awaitUnderHold(
      ThreadContext thread, @Nullable Object awaited, boolean mayBeForACall) {
    return thread.work.isUnderHold() && isApplications(thread)
        ? await(thread, Collections.singleton(awaited), mayBeForACall)
        : null;
  }

  private static Hook.@Nullable Exit awaitForRequest(
      @Nullable RequestPart part, @Nullable Object awaited) {
    if (part == null) {
      return null;
    }
    Object outer = part.awaiting;
    Hook.Exit exit = (result, failure) -> part.awaiting = outer;
    part.awaiting = awaited;
    return exit;
  }

  private Hook.@Nullable Exit await(
      ThreadContext thread, Collection<?> awaited, boolean mayBeForACall) {
    HoldIo io = thread.work.io(judge);
    TimedCall call = io != null && mayBeForACall ? io.waitForExpected() : null;
    List<Waits.Wait> waits = Waits.begin(thread.work, awaited);
    Hook.Exit ends =
        waits.isEmpty()
            ? null
            : (result, failure) -> {
              for (Waits.Wait wait : waits) {
                wait.end(failure != null, call == null);
              }
            };
    return Hook.both(ends, thread.time(call));
  }

  /** For methods that skip the wait for whatever is done already. */
  public Hook.@Nullable Exit awaitEach(ThreadContext thread, @Nullable Object some) {
    if (!thread.work.isUnderHold() || !isApplications(thread)) {
      return null;
    }
    // A collection is copied, since the inspector reads it on its own thread.
    Object[] all =
        some instanceof Object[]
            ? (Object[]) some
            : some instanceof Collection ? ((Collection<?>) some).toArray() : new Object[] {some};
    return await(thread, Arrays.asList(all), false);
  }
}
