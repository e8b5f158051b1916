package dev.txhound.instrument.probe.work;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.RawHook;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.IdleThreads;
import dev.txhound.support.TaskField;
import dev.txhound.watch.wait.Errand;
import dev.txhound.watch.wait.Notes;
import dev.txhound.watch.wait.Wakes;
import dev.txhound.watch.work.Tasks;
import dev.txhound.watch.work.Work;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a method can mean for a unit of work. Tasks are never wrapped or replaced. */
public final class WorkHooks {

  public final Hooks hooks;
  private final Tasks tasks;
  private final Wakes handedOn;
  private final Notes notes;

  /**
   * An idle thread has run a task that nobody follows. That takes no more, unless it ends with
   * something on.
   */
  private final RawHook afterQuietTask;

  public final WakeHooks wakes;
  public final WaitHooks waits;

  public WorkHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.tasks = rules.tasks;
    this.handedOn = rules.wakes;
    this.notes = rules.notes;
    RawHook endsTask =
        hooks.guarded(
            (thread, none, nothing) -> {
              endOutermost(thread);
              return null;
            },
            false);
    this.afterQuietTask =
        (result, failure) -> {
          ThreadContext.current().work().standsFor(null);
          return IdleThreads.hasCurrent() ? null : endsTask.apply(null, null);
        };
    this.wakes = new WakeHooks(hooks, rules);
    this.waits = new WaitHooks(hooks, rules);
  }

  /** The thread makes a new task, or submits one. */
  public void handOff(ThreadContext thread, @Nullable Object task, boolean isNew) {
    if (task != null) {
      tasks.mayRunAgain(thread.work(), task);
      if (thread.io.actsForApplication()) {
        tasks.handOff(thread.work(), task, isNew);
      }
    }
  }

  /** The same for a new task, where that takes no walk and no map. False if it would. */
  public boolean handOffByGuess(ThreadContext thread, Object task) {
    return thread.io.isApplications() && tasks.handOffByGuess(thread.work(), task);
  }

  /** The method makes a task that runs the subject. */
  public void wraps(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, function, none) -> {
          thread.work().wraps(function);
          return null;
        });
  }

  public void startThread(ThreadContext thread, @Nullable Thread started) {
    if (started != null && thread.io.actsForApplication()) {
      tasks.startThread(thread.work(), started);
    }
  }

  /**
   * The same for a task that another thread may now run, and that is not a stage waiting for its
   * input.
   */
  public void submit(ThreadContext thread, @Nullable Object task, boolean isNew)
      throws ReflectiveOperationException {
    handOff(thread, task, isNew);
    wakes.submit(thread, task);
  }

  /** The thread has nothing to do now but this task of this executor, or nothing at all. */
  public void turnTo(ThreadContext thread, @Nullable Object task, @Nullable Object executor) {
    thread.leaveAllCalls();
    if (task == null || !thread.trail.isRunning(task)) {
      endOutermost(thread);
    }
    if (task == null) {
      return;
    }
    if (tasks.isHandedOff(task)) {
      thread.turnTo(tasks.start(null, task));
      Errand errand = thread.work().errand();
      if (errand != null) {
        errand.produces(executor);
      }
    }
    handedOn.beginTask(thread.trail, thread.work(), task, List.of());
  }

  /**
   * A pool's thread calls the method for its next task, which is the result. The subject is the
   * pool.
   */
  public void fetchesTasks(HookPoint<Object, Void> point) {
    hooks.addUnlessIdle(
        point,
        (thread, pool, none) -> {
          turnTo(thread, null, null);
          return null;
        });
    hooks.addIf(
        point.atEnd(),
        (pool, task) -> {
          if (!IdleThreads.hasCurrent() || mayCarryAnything(task)) {
            return true;
          }
          ThreadContext.current().leaveAllCalls();
          return false;
        },
        (thread, pool, task) -> {
          turnTo(thread, task instanceof Runnable ? task : null, pool);
          return null;
        });
  }

  /** The method submits the subject, which is a task that may have been handed off before. */
  public void submits(HookPoint<?, ?> point, Hook<Object, Object> hook) {
    RawHook guard = hooks.guarded(hook, true);
    hooks.addUnguarded(
        point,
        (task, detail) ->
            IdleThreads.hasCurrent() && !tasks.isHandedOff(task)
                ? null
                : guard.apply(task, detail));
  }

  private boolean mayCarryAnything(@Nullable Object task) {
    return tasks.isHandedOff(task) || handedOn.hasTask(task);
  }

  private boolean hasInput(Object task, TaskShape shape) {
    if (notes.mayHaveAny()) {
      for (Object input : shape.inputsOf(task)) {
        if (notes.behind(input).hasIo()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Most tasks leave nothing behind, and then the next one can use the same object. */
  private void endOutermost(ThreadContext thread) {
    thread.trail.turnAway();
    Work ended = thread.work();
    if (ended.isBlank()) {
      ended.standsFor(null);
    } else {
      thread.turnTo(new Work(null));
      tasks.end(ended);
    }
  }

  /** The method runs the subject, which is a task. */
  public void runs(HookPoint<?, ?> point) {
    runs(point, TaskShape.PLAIN);
  }

  public void runs(HookPoint<?, ?> point, TaskShape shape) {
    RawHook guard =
        hooks.guarded(
            (thread, task, none) ->
                task == null || (!thread.trail.isWaiting() && tasks.isOwn(thread.work(), task))
                    ? null
                    : begin(thread, task, shape),
            true);
    hooks.addUnguarded(point, new Runs(guard, shape));
  }

  private final class Runs implements RawHook {
    private final RawHook guard;
    private final TaskShape shape;

    Runs(RawHook guard, TaskShape shape) {
      this.guard = guard;
      this.shape = shape;
    }

    @Override
    public @Nullable Object apply(@Nullable Object task, @Nullable Object none) {
      ThreadContext thread = ThreadContext.ifAtHand();
      // A holder that runs its own task is only going on with its work.
      return thread != null
              && task != null
              && !thread.trail.isWaiting()
              && tasks.isOwn(thread.work(), task)
          ? afterOwn(task)
          : runApart(task);
    }

    /** A tag in a field goes with its task, and one in the map must be taken out. */
    private @Nullable RawHook afterOwn(Object task) {
      return TaskField.isIn(task)
          ? null
          : (result, failure) -> {
            tasks.ran(task);
            return null;
          };
    }

    private @Nullable Object runApart(@Nullable Object task) {
      ThreadContext idle =
          task != null && IdleThreads.hasCurrent() ? ThreadContext.current() : null;
      if (idle == null
          || task == null
          || idle.work().result() != null
          || mayCarryAnything(task)
          || hasInput(task, shape)) {
        return guard.apply(task, null);
      }
      idle.work().standsFor(shape.resultOf(task));
      return afterQuietTask;
    }
  }

  private Hook.@Nullable Exit begin(ThreadContext thread, Object task, TaskShape shape) {
    // One run may pass through several of the task's methods.
    boolean isNew = !thread.trail.isRunning(task);
    Hook.Exit restores = isNew && !thread.trail.isEmpty() ? WakeHooks.setAside(thread.trail) : null;
    List<@Nullable Object> inputs = notes.mayHaveAny() ? shape.inputsOf(task) : List.of();
    Hook.Exit ends = run(thread, task, shape);
    handedOn.beginTask(thread.trail, thread.work(), task, inputs);
    return Hook.both(restores, ends);
  }

  private Hook.@Nullable Exit run(ThreadContext thread, Object task, TaskShape shape) {
    Work outer = thread.work();
    if (outer.runs(task)) {
      // One run, through several of the task's methods.
      outer.produces(shape.resultOf(task));
      return null;
    }
    if (outer.isBlank() && outer.result() == null && !tasks.isHandedOff(task)) {
      outer.standsFor(shape.resultOf(task));
      return (result, failure) -> {
        endOutermost(thread);
        thread.restsIfIdle();
      };
    }
    Work work = tasks.start(outer, task);
    work.produces(shape.resultOf(task));
    return Hook.both(
        (result, failure) -> {
          thread.trail.turnAway();
          tasks.end(work);
        },
        thread.turnTo(work));
  }
}
