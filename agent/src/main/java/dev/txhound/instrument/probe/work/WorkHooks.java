package dev.txhound.instrument.probe.work;

import dev.txhound.instrument.probe.GuardedExit;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.IdleThreads;
import dev.txhound.watch.wait.Errand;
import dev.txhound.watch.wait.Notes;
import dev.txhound.watch.wait.Wakes;
import dev.txhound.watch.work.Tasks;
import dev.txhound.watch.work.Work;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a method can mean for a unit of work. Tasks are never wrapped or replaced. */
public final class WorkHooks {

  public final Hooks hooks;
  private final Tasks tasks;
  private final Wakes handedOn;
  private final Notes notes;
  private final BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> endsTask;
  public final WakeHooks wakes;
  public final WaitHooks waits;

  public WorkHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.tasks = rules.tasks;
    this.handedOn = rules.wakes;
    this.notes = rules.notes;
    this.endsTask =
        hooks.guarded(
            (thread, none, nothing) -> {
              endOutermost(thread);
              return null;
            },
            false);
    this.wakes = new WakeHooks(hooks, rules);
    this.waits = new WaitHooks(hooks, rules);
  }

  /** The thread makes a new task, or submits one. */
  public void handOff(ThreadContext thread, @Nullable Object task, boolean isNew) {
    if (task != null) {
      tasks.mayRunAgain(thread.work, task);
      if (thread.actsForApplication()) {
        tasks.handOff(thread.work, task, takeFunction(thread), isNew);
      }
    }
  }

  /** The same for a new task, where that takes no walk and no map. False if it would. */
  public boolean handOffByGuess(ThreadContext thread, Object task) {
    boolean isDone =
        thread.isApplications() && tasks.handOffByGuess(thread.work, task, thread.nextFunction);
    if (isDone) {
      thread.nextFunction = 0;
    }
    return isDone;
  }

  private static int takeFunction(ThreadContext thread) {
    int function = thread.nextFunction;
    thread.nextFunction = 0;
    return function;
  }

  /** The method makes a task that runs the subject. */
  public void wraps(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, function, none) -> {
          thread.nextFunction = function == null ? 0 : function.getClass().hashCode();
          return null;
        });
  }

  public void startThread(ThreadContext thread, @Nullable Thread started) {
    if (started != null && thread.actsForApplication()) {
      tasks.startThread(thread.work, started);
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
      thread.work = tasks.start(null, task);
      Errand errand = thread.work.errand();
      if (errand != null) {
        errand.produces(executor);
      }
    }
    handedOn.beginTask(thread.trail, thread.work, task, List.of());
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
    BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> guard =
        hooks.guarded(hook, true);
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
    thread.taskResult = null;
    Work ended = thread.work;
    if (ended.isBlank()) {
      ended.setDelivered(false);
    } else {
      thread.work = new Work(null);
      tasks.end(ended);
    }
  }

  /** The method runs the subject, which is a task. */
  public void runs(HookPoint<?, ?> point) {
    runs(point, TaskShape.PLAIN);
  }

  public void runs(HookPoint<?, ?> point, TaskShape shape) {
    BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> guard =
        hooks.guarded(
            (thread, task, none) ->
                task == null || (!thread.trail.isWaiting() && tasks.isOwn(thread.work, task))
                    ? null
                    : begin(thread, task, shape),
            true);
    hooks.addUnguarded(point, new Runs(guard, shape));
  }

  private final class Runs
      implements BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {
    private final BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> guard;
    private final TaskShape shape;

    Runs(BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> guard, TaskShape shape) {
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
              && tasks.isOwn(thread.work, task)
          ? null
          : runApart(task);
    }

    private @Nullable Object runApart(@Nullable Object task) {
      ThreadContext idle =
          task != null && IdleThreads.hasCurrent() ? ThreadContext.current() : null;
      return idle == null
              || task == null
              || idle.taskResult != null
              || mayCarryAnything(task)
              || hasInput(task, shape)
          ? guard.apply(task, null)
          : runQuietly(idle, shape.resultOf(task));
    }
  }

  /**
   * An idle thread runs a task that nobody follows. That takes no more than this, unless it ends
   * with something on.
   */
  private Object runQuietly(ThreadContext thread, @Nullable Object future) {
    if (thread.afterQuietTask == null) {
      thread.afterQuietTask =
          (result, failure) -> {
            thread.taskResult = null;
            if (!IdleThreads.hasCurrent()) {
              Object unused = endsTask.apply(null, null);
            }
            return null;
          };
    }
    thread.taskResult = future;
    return thread.afterQuietTask;
  }

  private Hook.@Nullable Exit begin(ThreadContext thread, Object task, TaskShape shape) {
    // One run may pass through several of the task's methods.
    boolean isNew = !thread.trail.isRunning(task);
    Hook.Exit restores = isNew && !thread.trail.isEmpty() ? WakeHooks.setAside(thread.trail) : null;
    List<@Nullable Object> inputs = notes.mayHaveAny() ? shape.inputsOf(task) : List.of();
    Hook.Exit ends = run(thread, task, shape);
    handedOn.beginTask(thread.trail, thread.work, task, inputs);
    return Hook.both(restores, ends);
  }

  private Hook.@Nullable Exit run(ThreadContext thread, Object task, TaskShape shape) {
    Work outer = thread.work;
    Object outerResult = thread.taskResult;
    Object future = shape.resultOf(task);
    if (future != null) {
      thread.taskResult = future;
    }
    if (outer.runs(task)) {
      // One run, through several of the task's methods.
      produces(outer, future);
      return null;
    }
    if (outer.isBlank() && outerResult == null && !tasks.isHandedOff(task)) {
      if (thread.afterTask == null) {
        thread.afterTask =
            GuardedExit.of(
                thread,
                (result, failure) -> {
                  endOutermost(thread);
                  thread.restsIfIdle();
                });
      }
      return thread.afterTask;
    }
    Work work = tasks.start(outer, task);
    produces(work, future);
    Hook.Exit exit =
        (result, failure) -> {
          thread.work = outer;
          thread.trail.turnAway();
          thread.taskResult = outerResult;
          tasks.end(work);
        };
    thread.work = work;
    return exit;
  }

  private static void produces(Work work, @Nullable Object future) {
    Errand errand = work.errand();
    Work enclosing = work.enclosing();
    if (errand != null && (enclosing == null || enclosing.errand() != errand)) {
      errand.produces(future);
    }
  }
}
