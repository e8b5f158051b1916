package dev.txhound.probe.handoff;

import dev.txhound.caller.RequestPart;
import dev.txhound.caller.TestRun;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Rules;
import dev.txhound.probe.RunningTask;
import dev.txhound.probe.ThreadContext;
import dev.txhound.reflect.FieldReader;
import dev.txhound.track.Holder;
import dev.txhound.verdict.HoldIo;
import dev.txhound.verdict.Judge;
import dev.txhound.verdict.TimedCall;
import dev.txhound.weave.HookPoint;
import dev.txhound.work.HandOffs;
import dev.txhound.work.HandedOffRun;
import dev.txhound.work.TaskTags;
import dev.txhound.work.TestTasks;
import dev.txhound.work.Waits;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The four things that a method can mean for a hand-off. Tasks are never wrapped or replaced. */
final class HandOffHooks {
  /** The executor that a thread was started by, from Java 19 on. */
  private static final FieldReader CONTAINER = new FieldReader("container");

  final Hooks hooks;
  private final HandOffs handOffs;
  private final Judge judge;
  private final RequestTasks requests = new RequestTasks();

  /** Null unless violations fail tests. */
  private final @Nullable TestTasks tests;

  private final TaskTags<?>[] tags;

  HandOffHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.handOffs = rules.handOffs;
    this.judge = rules.judge;
    this.tests = rules.gate.isArmed() ? rules.testTasks : null;
    this.tags = new TaskTags<?>[] {handOffs.tags(), requests.origins, rules.testTasks.tags()};
    hooks.followThreads(this::isTagged, thread -> turnTo(thread, Thread.currentThread(), null));
  }

  private boolean isTagged(@Nullable Object task) {
    for (TaskTags<?> some : tags) {
      if (some.get(task) != null) {
        return true;
      }
    }
    return false;
  }

  private void ran(@Nullable Object task) {
    if (task != null && isTagged(task) && !RunningTask.runsAgain(task)) {
      for (TaskTags<?> some : tags) {
        some.ran(task);
      }
    }
  }

  /** What a driver, a pool or a client that is judged as a whole hands off is its own business. */
  private static boolean isApplications(ThreadContext thread) {
    return !thread.excused && thread.activeCategory == null && !thread.jdbc.inPool;
  }

  /** Its own, or that of the thread which handed it its work. */
  static boolean isUnderHold(ThreadContext thread) {
    return thread.work != null || thread.holder.current() != null;
  }

  /** The thread makes a new task, or submits one. */
  void handOff(ThreadContext thread, @Nullable Object task, boolean isNew) {
    if (task == thread.task) {
      // It hands itself off again, as a stream's tasks do, so this run is not its last.
      thread.task = null;
    }
    if (task != null && isApplications(thread)) {
      handOffs.handOff(thread.holder, thread.work, task, isNew);
      requests.handOff(thread.holder, task, isNew);
      if (tests != null) {
        tests.handOff(thread.holder, task, isNew);
      }
    }
  }

  void startThread(ThreadContext thread, @Nullable Object started) {
    if (started != null && isApplications(thread)) {
      handOffs.startThread(thread.holder, thread.work, (Thread) started);
      requests.handOff(thread.holder, started, true);
      if (tests != null) {
        tests.startThread(thread.holder, (Thread) started);
      }
    }
  }

  /** The thread has nothing to do now but this task of this executor, or nothing at all. */
  void turnTo(ThreadContext thread, @Nullable Object task, @Nullable Object executor) {
    HandedOffRun previous = thread.work;
    Object previousTask = thread.task;
    thread.leaveAllCalls();
    thread.work = null;
    thread.task = null;
    if (previous != null) {
      previous.finish(null);
    }
    if (thread.holder.serving != null) {
      thread.holder.serving.finished();
    }
    ran(previousTask);
    thread.holder.serving = requests.start(task, null);
    if (tests != null) {
      thread.holder.test = tests.ownerOf(task);
    }
    thread.work = handOffs.start(task);
    if (thread.work != null) {
      thread.work.produces(task instanceof Thread ? CONTAINER.read(task) : executor);
    }
    if (task instanceof Thread) {
      ran(task);
    } else {
      thread.task = task;
    }
  }

  /** The method runs the subject. */
  void runs(HookPoint point, BiConsumer<HandedOffRun, Object> describe) {
    hooks.addForWork(point, (thread, task, none) -> run(thread, task, describe));
  }

  private Hook.@Nullable Exit run(
      ThreadContext thread, @Nullable Object task, BiConsumer<HandedOffRun, Object> describe) {
    Holder holder = thread.holder;
    HandedOffRun outerWork = thread.work;
    RequestPart outerServing = holder.serving;
    TestRun outerTest = holder.test;
    Object outerTask = thread.task;
    if (task == null || (outerServing == null && outerTest == null && !isTagged(task))) {
      return null;
    }
    if (task == outerTask) {
      // One run, through several of the task's methods.
      if (outerWork != null) {
        describe.accept(outerWork, task);
      }
      return null;
    }
    HandedOffRun work = handOffs.start(task);
    if (work != null) {
      describe.accept(work, task);
    }
    RequestPart serving = requests.start(task, outerServing);
    TestRun test = tests == null ? null : tests.ownerOf(task);
    Hook.Exit exit =
        (result, failure) -> {
          Object finished = thread.task;
          thread.task = outerTask;
          thread.work = outerWork;
          holder.serving = outerServing;
          holder.test = outerTest;
          if (serving != null) {
            serving.finished();
          }
          if (work != null) {
            work.finish(outerWork);
          }
          ran(finished);
        };
    thread.task = task;
    thread.work = work != null ? work : outerWork;
    holder.serving = serving;
    holder.test = test;
    return exit;
  }

  /** The method releases those who wait for the subject. */
  void signals(HookPoint point) {
    hooks.addForWork(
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
    awaits(point, true);
  }

  /** The same for a wait that runs tasks meanwhile, and so is never one for a client's answer. */
  void awaitsAndHelps(HookPoint point) {
    awaits(point, false);
  }

  private void awaits(HookPoint point, boolean mayBeForACall) {
    hooks.addForWork(
        point.neverFired(),
        Hook.both(
            (thread, awaited, none) -> awaitForRequest(thread.holder.serving, awaited),
            (thread, awaited, none) ->
                isUnderHold(thread) && isApplications(thread)
                    ? await(thread, Collections.singleton(awaited), mayBeForACall)
                    : null));
  }

  private static Hook.@Nullable Exit awaitForRequest(
      @Nullable RequestPart serving, @Nullable Object awaited) {
    if (serving == null) {
      return null;
    }
    Object outer = serving.awaiting;
    Hook.Exit exit = (result, failure) -> serving.awaiting = outer;
    serving.awaiting = awaited;
    return exit;
  }

  private Hook.@Nullable Exit await(
      ThreadContext thread, Collection<?> awaited, boolean mayBeForACall) {
    HoldIo holdIo = judge.ioOf(thread.holder, thread.work);
    TimedCall call = holdIo != null && mayBeForACall ? holdIo.waitForExpected() : null;
    Waits.Wait ofHolder = handOffs.await(thread.holder, awaited);
    Waits.Wait ofWork =
        thread.work == null ? null : handOffs.await(thread.holder, thread.work, awaited);
    return Hook.both(
        Hook.both(ending(ofHolder, call == null), ending(ofWork, false)), thread.time(call));
  }

  private static Hook.@Nullable Exit ending(Waits.@Nullable Wait wait, boolean timesIo) {
    return wait == null ? null : (result, failure) -> wait.end(failure != null, timesIo);
  }

  /** For methods that skip the wait for whatever is done already. */
  Hook.@Nullable Exit awaitEach(ThreadContext thread, @Nullable Object tasks) {
    if (!isUnderHold(thread) || !isApplications(thread)) {
      return null;
    }
    // A collection is copied, since the overseer reads it on its own thread.
    Object[] all =
        tasks instanceof Object[]
            ? (Object[]) tasks
            : tasks instanceof Collection
                ? ((Collection<?>) tasks).toArray()
                : new Object[] {tasks};
    return await(thread, Arrays.asList(all), false);
  }

  void link(ThreadContext thread, @Nullable Object dependent, @Nullable Object source) {
    handOffs.link(thread.holder, thread.work, dependent, source);
  }
}
