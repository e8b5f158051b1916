package dev.txhound.instrument.probe.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.IdleThreads;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.work.HandedOffRun;
import dev.txhound.watch.work.Waits;
import dev.txhound.watch.work.WakeUp;
import dev.txhound.watch.work.WakeUps;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The waking side of a wait: what a thread hands to the work that it lets go on. */
public final class WakeHooks {
  /** The ways in which an object carries a wake-up. For an item, the way is its queue. */
  static final int SIGNALLED = 0;

  static final int SUBMITTED = 1;
  static final int UNPARKED = 2;

  private final Hooks hooks;
  private final WakeUps wakeUps;
  private final Judge judge;

  public WakeHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.wakeUps = rules.wakeUps;
    this.judge = rules.judge;
  }

  static int wayOf(@Nullable Object queue) {
    return System.identityHashCode(queue) | Integer.MIN_VALUE;
  }

  private void leave(ThreadContext thread, @Nullable Object key, int way)
      throws ReflectiveOperationException {
    WakeUp wakeUp =
        key == null || !thread.isApplications() ? null : thread.hearing.wakeUpBy(thread.work);
    if (key != null && wakeUp != null) {
      wakeUps.put(key, way, wakeUp);
      thread.hearing.delivered();
    }
  }

  /** The method releases those who wait for the subject, and whoever does later. */
  public void signals(HookPoint<?, ?> point) {
    Guard signals =
        new Guard() {
          @Override
          protected boolean passes(ThreadContext thread, @Nullable Object signalled) {
            return thread.hasNothingToHandOn() && signalled != thread.taskResult;
          }

          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object signalled, @Nullable Object none)
              throws ReflectiveOperationException {
            signal(thread, signalled);
            return null;
          }
        };
    hooks.addFrequent(point.unlessIdle().inlined(), signals, true);
  }

  public void signal(ThreadContext thread, @Nullable Object signalled)
      throws ReflectiveOperationException {
    HandedOffRun run = thread.work.handedOff();
    if (run != null && signalled != null) {
      run.signals(signalled);
    }
    if (signalled != null && signalled == thread.taskResult && thread.work.holdsAny()) {
      thread.work.hasDelivered = true;
    }
    leave(thread, signalled, SIGNALLED);
  }

  /** The method wakes those who are waiting for the subject right now, as on a condition. */
  public void notifies(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, notified, none) -> {
          givesBack(thread, notified);
          leave(thread, notified, SIGNALLED);
          return null;
        });
  }

  private static void givesBack(ThreadContext thread, @Nullable Object shared) {
    if (shared != null && thread.work.isUnderHold() && thread.isApplications()) {
      thread.work.givesBack(shared);
    }
  }

  /** The method puts the detail into the queue that is the subject. */
  public void puts(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, queue, item) -> {
          givesBack(thread, queue);
          HandedOffRun run = thread.work.handedOff();
          // A task that is queued has been handed off already, and its result is yet to come.
          if (run != null && item != null && (!(item instanceof Runnable) || run.runs(item))) {
            run.signals(item);
          }
          leave(thread, item, wayOf(queue));
          return null;
        });
  }

  /** The method unparks the thread that is the subject. */
  public void unparks(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, parked, none) -> {
          leave(thread, parked, UNPARKED);
          return null;
        });
  }

  /** The method gives the subject, which is a task, to whoever will run it. */
  public void submits(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, task, none) -> {
          submit(thread, task);
          return null;
        });
  }

  public void submit(ThreadContext thread, @Nullable Object task)
      throws ReflectiveOperationException {
    if (!thread.hearing.isEmpty() || thread.work.handedOff() != null) {
      leave(thread, task, SUBMITTED);
    }
  }

  /** The method releases a lock, which hands nothing on. */
  public void unlocks(HookPoint<?, ?> point) {
    Guard unlocks =
        new Guard() {
          @Override
          protected boolean passes(ThreadContext thread, @Nullable Object lock) {
            return thread.hasNothingToHandOn();
          }

          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object lock, @Nullable Object none) {
            return thread.hearing.setAside();
          }
        };
    hooks.addFrequent(point.unlessIdle().inlined(), unlocks, true);
  }

  /** After this method, the thread's next signal has nothing to do with what it has heard. */
  public void turnsAway(HookPoint<?, ?> point) {
    hooks.addIf(
        point.unlessIdle(),
        (subject, detail) -> !ThreadContext.isAbsent() && ThreadContext.current().mustBeTold(),
        (thread, subject, detail) -> {
          thread.hearing.forget();
          return null;
        });
  }

  /** The method takes items that nobody follows, so what the thread was handed before is over. */
  public void drains(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, queue, none) -> {
          thread.hearing.forgetCause();
          return null;
        });
  }

  /** Whoever returns from waiting for the subject goes on with what its waker had. */
  void relaysResult(HookPoint<?, ?> point) {
    hooks.addIf(
        point.atEnd(),
        (awaited, result) -> wakeUps.get(awaited, SIGNALLED) != null,
        (thread, awaited, result) -> {
          WakeUp wakeUp = wakeUps.get(awaited, SIGNALLED);
          if (wakeUp != null) {
            HoldIo io = thread.work.holdsAny() ? thread.work.io(judge) : null;
            thread.hearing.adopt(wakeUp.awaitedUnder(io), null);
          }
          return null;
        });
  }

  /** The same for an item that is taken from the subject. */
  void relaysItem(HookPoint<?, ?> point) {
    hooks.addIf(
        point.atEnd(),
        (queue, item) -> !wakeUps.isEmpty() && wakeUps.get(item, wayOf(queue)) != null,
        (thread, queue, item) -> {
          // A wait under a hold takes it itself.
          WakeUp wakeUp = thread.isWaiting ? null : wakeUps.take(item, wayOf(queue));
          if (wakeUp != null) {
            thread.hearing.adopt(wakeUp, item);
          }
          return null;
        });
  }

  /**
   * The method adds a stage to the subject, and returns that stage's future. If the subject is
   * complete, the stage leaves no other trace of it.
   */
  public void derives(HookPoint<Object, Void> point) {
    Derives callsBack = new Derives(false, (thread, source, none) -> callsBack(thread, source));
    hooks.addUnguarded(point.inlined(), callsBack);
    // It may have been completed since the method began.
    hooks.addUnguarded(
        point.atEnd().inlined(),
        new Derives(
            true,
            (thread, source, dependent) -> {
              link(thread, dependent instanceof Throwable ? null : dependent, source);
              return null;
            }));
  }

  /** Calls its hook only for a source that is complete, and has something behind it. */
  private final class Derives
      implements BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {
    private final boolean followsIo;
    private final BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> guard;

    Derives(boolean followsIo, Hook<Object, Object> hook) {
      this.followsIo = followsIo;
      this.guard = hooks.guarded(hook, false);
    }

    @Override
    public @Nullable Object apply(@Nullable Object source, @Nullable Object detail) {
      return source == null
              || (source.getClass() == CompletableFuture.class && !((Future<?>) source).isDone())
              || !hasAnythingBehind(source)
          ? null
          : guard.apply(source, detail);
    }

    private boolean hasAnythingBehind(Object source) {
      return wakeUps.get(source, SIGNALLED) != null
          || (followsIo
              && !IdleThreads.hasCurrent()
              && !ThreadContext.isAbsent()
              && Waits.mayKnowAny(ThreadContext.current().work));
    }
  }

  /** The one future is complete when the other is. */
  public void link(ThreadContext thread, @Nullable Object dependent, @Nullable Object source) {
    Waits.link(thread.work, dependent, source);
    WakeUp wakeUp = wakeUps.get(source, SIGNALLED);
    if (dependent != null && wakeUp != null) {
      wakeUps.put(
          dependent,
          SIGNALLED,
          requireNonNull(WakeUp.later(wakeUps.get(dependent, SIGNALLED), wakeUp)));
    }
  }

  /** A callback on a future that is complete runs at once, and has that one's answer behind it. */
  public Hook.@Nullable Exit callsBack(ThreadContext thread, @Nullable Object source) {
    WakeUp wakeUp = wakeUps.get(source, SIGNALLED);
    if (wakeUp == null) {
      return null;
    }
    Hook.Exit restores = thread.hearing.setAside();
    thread.hearing.adopt(wakeUp, null);
    return restores != null ? restores : (result, failure) -> thread.hearing.forget();
  }

  /** The method runs the subject, which is a task that is no unit of work by itself. */
  public void runs(HookPoint<?, ?> point) {
    hooks.add(
        point,
        (thread, task, none) -> {
          if (task == null || thread.hearing.isCauseOf(task)) {
            return null;
          }
          Hook.Exit restores = beginTask(thread, task, TaskShape.PLAIN);
          return restores != null ? restores : (result, failure) -> thread.hearing.forget();
        });
  }

  /**
   * The method runs a step of a chain of futures, which goes on with what its thread has behind it.
   */
  public void continuesChain(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, step, none) -> {
          WakeUp wakeUp = thread.hearing.wakeUpBy(thread.work);
          if (wakeUp == null) {
            return null;
          }
          Hook.Exit restores = thread.hearing.setAside();
          thread.hearing.adopt(wakeUp.chained(true), step);
          return restores;
        });
  }

  boolean hasInputFor(Object task, TaskShape shape) {
    if (!wakeUps.isEmpty()) {
      for (Object input : shape.inputsOf(task)) {
        if (wakeUps.get(input, SIGNALLED) != null) {
          return true;
        }
      }
    }
    return false;
  }

  /** Gives the thread what began this task. The exit, if any, brings back what it had before. */
  Hook.@Nullable Exit beginTask(ThreadContext thread, Object task, TaskShape shape) {
    if (wakeUps.isEmpty()) {
      return thread.hearing.setAside();
    }
    WakeUp cause = wakeUps.take(task, SUBMITTED);
    // One run may pass through several of the task's methods.
    Hook.Exit restores = thread.hearing.isCauseOf(task) ? null : thread.hearing.setAside();
    for (Object input : shape.inputsOf(task)) {
      WakeUp ofInput = wakeUps.get(input, SIGNALLED);
      cause = WakeUp.later(ofInput == null ? null : ofInput.chained(true), cause);
    }
    if (cause != null) {
      thread.hearing.adopt(cause, task);
    }
    return restores;
  }
}
