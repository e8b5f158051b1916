package dev.txhound.probe.handoff;

import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.ThreadContext;
import dev.txhound.rules.HandOffs;
import dev.txhound.rules.HandedOffWork;
import dev.txhound.rules.Judge;
import dev.txhound.rules.Rules;
import dev.txhound.rules.TestTasks;
import dev.txhound.rules.Trail;
import dev.txhound.track.Serving;
import dev.txhound.track.TestScope;
import dev.txhound.track.Worker;
import dev.txhound.weave.HookPoint;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The four things that a method can mean for a hand-off. Tasks are never wrapped or replaced. */
final class HandOffHooks {
  final Hooks hooks;
  private final HandOffs handOffs;
  private final Judge judge;
  private final RequestTasks requests = new RequestTasks();

  /** Null unless violations fail tests. */
  private final @Nullable TestTasks tests;

  HandOffHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.handOffs = rules.handOffs;
    this.judge = rules.judge;
    this.tests = rules.gate.isArmed() ? rules.testTasks : null;
  }

  /** What a driver, a pool or a client that is judged as a whole hands off is its own business. */
  private static boolean isApplications(ThreadContext thread) {
    return !thread.excused && thread.activeCategory == null && !thread.jdbc.inPool;
  }

  /** Its own, or that of the thread which handed it its work. */
  static boolean isUnderHold(ThreadContext thread) {
    return thread.work != null || thread.worker.current() != null;
  }

  /** The subject is a task that may now run elsewhere. */
  void handsOff(HookPoint point) {
    hooks.add(
        point,
        (thread, task, none) -> {
          handOff(thread, task);
          return null;
        });
  }

  void handOff(ThreadContext thread, @Nullable Object task) {
    if (task != null && isApplications(thread)) {
      handOffs.handOff(thread.worker, thread.work, task);
      requests.handOff(thread.worker, task);
      if (tests != null) {
        tests.handOff(thread.worker, task);
      }
    }
  }

  void startThread(ThreadContext thread, @Nullable Object started) {
    if (started != null && isApplications(thread)) {
      handOffs.startThread(thread.worker, thread.work, (Thread) started);
      requests.handOff(thread.worker, started);
      if (tests != null) {
        tests.startThread(thread.worker, (Thread) started);
      }
    }
  }

  /** The thread has nothing to do now but this task, or nothing at all. */
  void turnTo(ThreadContext thread, @Nullable Object task) {
    HandedOffWork previous = thread.work;
    thread.work = task == null ? null : handOffs.start(task);
    if (previous != null) {
      previous.finish(null);
    }
    if (thread.worker.serving != null) {
      thread.worker.serving.finished();
    }
    thread.worker.serving = requests.start(task, null);
    if (tests != null) {
      thread.worker.test = tests.ownerOf(task);
    }
  }

  /** The method runs the subject. */
  void runs(HookPoint point, BiConsumer<HandedOffWork, Object> describe) {
    hooks.add(
        point,
        (thread, task, none) ->
            Hook.both(
                Hook.both(runForTest(thread, task), runForRequest(thread.worker, task)),
                runForHold(thread, task, describe)));
  }

  private Hook.@Nullable Exit runForTest(ThreadContext thread, @Nullable Object task) {
    if (tests == null) {
      return null;
    }
    TestScope outer = thread.worker.test;
    Hook.Exit exit = (result, failure) -> thread.worker.test = outer;
    thread.worker.test = tests.ownerOf(task);
    return exit;
  }

  private Hook.@Nullable Exit runForRequest(Worker worker, @Nullable Object task) {
    Serving outer = worker.serving;
    Serving inner = requests.start(task, outer);
    if (outer == null && inner == null) {
      return null;
    }
    Hook.Exit exit =
        (result, failure) -> {
          worker.serving = outer;
          if (inner != null) {
            inner.finished();
          }
        };
    worker.serving = inner;
    return exit;
  }

  private Hook.@Nullable Exit runForHold(
      ThreadContext thread, @Nullable Object task, BiConsumer<HandedOffWork, Object> describe) {
    HandedOffWork outer = thread.work;
    if (outer != null && task != null && outer.isOf(task)) {
      // One run, through several of the task's methods.
      describe.accept(outer, task);
      return null;
    }
    HandedOffWork work = handOffs.start(task);
    if (work == null) {
      return null;
    }
    describe.accept(work, requireNonNull(task));
    Hook.Exit exit =
        (result, failure) -> {
          thread.work = outer;
          work.finish(outer);
        };
    thread.work = work;
    return exit;
  }

  /** The method releases those who wait for the subject. */
  void signals(HookPoint point) {
    hooks.add(
        point,
        (thread, signalled, none) -> {
          if (thread.work != null && signalled != null) {
            thread.work.signals(signalled);
          }
          return null;
        });
  }

  /** The method waits for the subject. */
  void awaits(HookPoint point) {
    hooks.add(point.neverFired(), (thread, awaited, none) -> await(thread, awaited, true));
  }

  /** The same for a wait that runs tasks meanwhile, and so is never one for a client's answer. */
  void awaitsAndHelps(HookPoint point) {
    hooks.add(point.neverFired(), (thread, awaited, none) -> await(thread, awaited, false));
  }

  private Hook.@Nullable Exit await(
      ThreadContext thread, @Nullable Object awaited, boolean mayBeForACall) {
    return Hook.both(
        awaitUnderHold(thread, awaited, mayBeForACall),
        awaitForRequest(thread.worker.serving, awaited));
  }

  private static Hook.@Nullable Exit awaitForRequest(
      @Nullable Serving serving, @Nullable Object awaited) {
    if (serving == null) {
      return null;
    }
    Object outer = serving.awaiting;
    Hook.Exit exit = (result, failure) -> serving.awaiting = outer;
    serving.awaiting = awaited;
    return exit;
  }

  private Hook.@Nullable Exit awaitUnderHold(
      ThreadContext thread, @Nullable Object awaited, boolean mayBeForACall) {
    Trail trail = isApplications(thread) ? judge.trailOf(thread.worker, thread.work) : null;
    if (trail == null) {
      return null;
    }
    Runnable over = handOffs.await(thread.worker, thread.work, awaited);
    Hook.Exit timed = mayBeForACall ? thread.time(trail.waitForExpected()) : null;
    return timed != null || over == null ? timed : (result, failure) -> over.run();
  }

  /** For methods that skip the wait for whatever is done already. */
  void awaitEach(ThreadContext thread, @Nullable Object tasks) {
    if (isApplications(thread) && isUnderHold(thread)) {
      Collection<?> all =
          tasks instanceof Object[]
              ? Arrays.asList((Object[]) tasks)
              : tasks instanceof Collection ? (Collection<?>) tasks : Collections.singleton(tasks);
      all.forEach(task -> handOffs.await(thread.worker, thread.work, task));
    }
  }

  void link(ThreadContext thread, @Nullable Object dependent, @Nullable Object source) {
    handOffs.link(thread.worker, thread.work, dependent, source);
  }
}
