package dev.txhound.instrument.probe.work;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.RawHook;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.IdleThreads;
import dev.txhound.watch.wait.Note;
import dev.txhound.watch.wait.Notes;
import dev.txhound.watch.wait.Trail;
import dev.txhound.watch.wait.Wakes;
import dev.txhound.watch.work.Tasks;
import dev.txhound.watch.work.Work;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The methods in which a thread lets other work go on, or turns to other work itself. */
public final class WakeHooks {
  private final Hooks hooks;
  private final Wakes wakes;
  private final Notes notes;
  private final Tasks tasks;
  private final Stacks stacks;

  WakeHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.wakes = rules.wakes;
    this.notes = rules.notes;
    this.tasks = rules.tasks;
    this.stacks = rules.stacks;
  }

  @FunctionalInterface
  private interface Waking {
    void wake(Trail trail, Work work, Object woken) throws ReflectiveOperationException;
  }

  /** A driver, a pool or a known client hands nothing on. */
  private void add(HookPoint<?, ?> point, Waking waking) {
    hooks.addUnlessIdle(
        point,
        (thread, woken, none) -> {
          if (woken != null && thread.io.isApplications()) {
            waking.wake(thread.trail, thread.work(), woken);
          }
          return null;
        });
  }

  /** The method releases those who wait for the subject, and whoever does later. */
  public void signals(HookPoint<?, ?> point) {
    Guard signals =
        new Guard() {
          @Override
          protected boolean passes(ThreadContext thread, @Nullable Object signalled) {
            return thread.hasNothingToHandOn()
                && signalled != thread.work().result()
                && (signalled instanceof CompletableFuture || signalled instanceof Future);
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

  /** The method completes a future with the subject. With null, that may be a lock's release. */
  public void completesWith(HookPoint<?, ?> point) {
    hooks.addIf(
        point.unlessIdle(),
        (value, none) -> value == null,
        (thread, value, none) -> {
          if (!thread.trail.hasCalled()) {
            return null;
          }
          Note note = thread.trail.noteBy(thread.work());
          Hook.Exit restores = setAside(thread.trail);
          wakes.signalBare(thread.trail, note);
          return restores;
        });
  }

  public void signal(ThreadContext thread, @Nullable Object signalled)
      throws ReflectiveOperationException {
    if (signalled != null) {
      thread.work().completes(signalled);
    }
    if (signalled != null && thread.io.isApplications()) {
      wakes.signal(thread.trail, thread.work(), signalled);
    }
  }

  /** The method wakes those who are waiting for the subject right now, as on a condition. */
  public void notifies(HookPoint<?, ?> point) {
    add(point, wakes::notify);
  }

  /** The method puts the detail into the queue that is the subject. */
  public void puts(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, queue, item) -> {
          if (queue != null && item != null && thread.io.isApplications()) {
            wakes.put(
                thread.trail,
                thread.work(),
                queue,
                item,
                item instanceof Runnable && tasks.isHandedOff(item));
          }
          return insideQueue(thread);
        });
  }

  static Hook.@Nullable Exit insideQueue(ThreadContext thread) {
    return thread.trail.enterQueue() ? (result, failure) -> thread.trail.leaveQueue() : null;
  }

  /** The method unparks the thread that is the subject. */
  public void unparks(HookPoint<?, ?> point) {
    add(
        point,
        (trail, work, parked) ->
            wakes.unpark(trail, work, (Thread) parked, () -> waitsForWork((Thread) parked)));
  }

  /** Not for a lock, a result or a pool's next task, none of which is the waker's to give. */
  private boolean waitsForWork(Thread parked) {
    Object blocker = LockSupport.getBlocker(parked);
    if (blocker == null) {
      // It may be just about to park for a lock, which only the one who unparks it shows.
      return stacks
          .nearest(frame -> !frame.className().equals(LockSupport.class.getName()))
          .map(caller -> !caller.className().startsWith("java.util.concurrent."))
          .orElse(true);
    }

    return !(blocker instanceof AbstractOwnableSynchronizer
        || blocker instanceof Condition
        || blocker instanceof StampedLock
        || blocker instanceof Future
        || blocker instanceof Executor);
  }

  /** The method gives the subject, which is a task, to whoever will run it. */
  public void submits(HookPoint<?, ?> point) {
    add(point, (trail, work, task) -> wakes.submit(trail, work, task, false));
  }

  /** The same for one of the JDK's pools, for which it is also handed off. */
  void submit(ThreadContext thread, @Nullable Object task) throws ReflectiveOperationException {
    if (task != null && thread.io.isApplications()) {
      wakes.submit(thread.trail, thread.work(), task, true);
    }
  }

  /** The method tells the thread that {@link #listens} on the subject that it has work. */
  public void wakesListener(HookPoint<?, ?> point) {
    add(point, wakes::wake);
  }

  /** The method takes work from the subject, with no word of whose that is. */
  public void listens(HookPoint<?, ?> point, BiConsumer<Trail, @Nullable Object> turn) {
    hooks.addUnguarded(
        point,
        (source, none) -> {
          if (!ThreadContext.isAbsent()) {
            ThreadContext thread = ThreadContext.current();
            thread.trail.listensOn(source);
            if (!IdleThreads.hasCurrent() && thread.mustBeTold()) {
              turn.accept(thread.trail, source);
            }
          }
          return null;
        });
  }

  /**
   * The method tells something of the trail, if that has anything on it. It must only set fields.
   */
  public void marksTrail(HookPoint<?, ?> point, BiConsumer<Trail, @Nullable Object> mark) {
    hooks.addUnguarded(
        point.unlessIdle(),
        (subject, none) -> {
          if (!ThreadContext.isAbsent() && ThreadContext.current().mustBeTold()) {
            mark.accept(ThreadContext.current().trail, subject);
          }
          return null;
        });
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
            return thread.trail.isEmpty() ? null : setAside(thread.trail);
          }
        };
    hooks.addFrequent(point.unlessIdle().inlined(), unlocks, true);
  }

  static Hook.Exit setAside(Trail trail) {
    Trail kept = trail.setAside();
    return (result, failure) -> trail.restore(kept);
  }

  /**
   * The method adds a stage to the subject, and returns that stage's future. If the subject is
   * complete, the stage leaves no other trace of it. The detail is the stage's function.
   */
  public void derives(HookPoint<?, ?> point) {
    RawHook callsBack = hooks.guarded((thread, source, none) -> callsBack(thread, source), false);
    hooks.addUnguarded(
        point.inlined(),
        new RawHook() {
          @Override
          public @Nullable Object apply(@Nullable Object source, @Nullable Object function) {
            ThreadContext thread = ThreadContext.ifAtHand();
            if (thread != null) {
              thread.work().wraps(function);
            }
            return notes.behind(source).hasIo() ? callsBack.apply(source, null) : null;
          }
        });
    // It may have been completed since the method began.
    RawHook links =
        hooks.guarded(
            (thread, source, dependent) -> {
              link(dependent instanceof Throwable ? null : dependent, source);
              return null;
            },
            false);
    hooks.addUnguarded(
        point.atEnd().inlined(),
        new RawHook() {
          @Override
          public @Nullable Object apply(@Nullable Object source, @Nullable Object dependent) {
            return notes.behind(source).hasIo() ? links.apply(source, dependent) : null;
          }
        });
  }

  /** The one future is complete when the other is. */
  public void link(@Nullable Object dependent, @Nullable Object source) {
    wakes.link(dependent, source);
  }

  /** The method may run a callback at once, since the subject is complete. */
  public void callsBack(HookPoint<?, ?> point) {
    hooks.addIf(
        point,
        (source, none) -> notes.behind(source).hasIo(),
        (thread, source, none) -> callsBack(thread, source));
  }

  public Hook.@Nullable Exit callsBack(ThreadContext thread, @Nullable Object source) {
    if (!notes.behind(source).hasIo()) {
      return null;
    }
    Hook.Exit restores = setAside(thread.trail);
    wakes.callBack(thread.trail, source);
    return restores;
  }

  /** The method runs the subject, which is a task that is no unit of work by itself. */
  public void runs(HookPoint<?, ?> point) {
    hooks.add(
        point,
        (thread, task, none) -> {
          if (task == null || thread.trail.isRunning(task)) {
            return null;
          }
          Hook.Exit restores = setAside(thread.trail);
          wakes.beginTask(thread.trail, thread.work(), task, List.of());
          return restores;
        });
  }

  /**
   * The method runs a step of a chain of futures, which goes on with what its thread has behind it.
   */
  public void continuesChain(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, step, none) -> {
          Note note = thread.trail.noteBy(thread.work());
          if (!note.hasIo()) {
            return null;
          }
          Hook.Exit restores = setAside(thread.trail);
          wakes.continueChain(thread.trail, note, step);
          return restores;
        });
  }
}
