package dev.txhound.instrument.probe.work;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.RunningTask;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.verdict.OpenWait;
import dev.txhound.watch.verdict.TimedCall;
import dev.txhound.watch.verdict.WaitKind;
import dev.txhound.watch.work.WaitEnds;
import dev.txhound.watch.work.Waits;
import dev.txhound.watch.work.WakeUp;
import dev.txhound.watch.work.WakeUps;
import dev.txhound.watch.work.Work;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The waiting side: the methods in which work waits, each with the way to learn what ended that.
 */
public final class WaitHooks {
  private static final FieldReader LOCK_OWNER = new FieldReader("exclusiveOwnerThread");

  /** Where the end of a wait shows. */
  private enum Ending {
    /** Nowhere, as it is a timer's or a lock's. */
    NONE,

    /** On what was awaited, at any time. */
    RESULT,

    /** The same, or on the thread as it was unparked. */
    RESULT_OR_UNPARK,

    /** On the thread alone. */
    UNPARK,

    /** On the thread, where only work that the hold handed off counts. */
    OWN_UNPARK,

    /** On what was awaited, during the wait. */
    NOTICE,

    /** On the item that was taken. */
    ITEM;

    /** Whether a wake-up may be meant for somebody else, or the awaited thing be a lock. */
    boolean isShared() {
      return this == UNPARK || this == NOTICE || this == ITEM;
    }
  }

  private final Hooks hooks;
  private final WakeHooks wakes;
  private final WakeUps wakeUps;
  private final Judge judge;
  private final WaitEnds ends;
  private final Libraries libraries;

  public WaitHooks(Hooks hooks, WakeHooks wakes, Rules rules) {
    this.hooks = hooks;
    this.wakes = wakes;
    this.wakeUps = rules.wakeUps;
    this.judge = rules.judge;
    this.ends = rules.waitEnds;
    this.libraries = rules.stacks.origins().libraries;
  }

  /** The method waits for the subject, each of whose ways to complete {@link WakeHooks#signals}. */
  public void awaitsResult(HookPoint<?, ?> point) {
    forResult(
        point,
        (thread, awaited, none) ->
            isOverAndPlain(thread, awaited)
                ? null
                : begin(thread, awaited, WaitKind.THREAD, Ending.RESULT));
    wakes.relaysResult(point);
  }

  /** Whether it is a future that is complete already, with no I/O behind it. */
  private boolean isOverAndPlain(ThreadContext thread, @Nullable Object awaited) {
    return RunningTask.isDone(awaited)
        && !Waits.mayKnowAny(thread.work)
        && wakeUps.get(awaited, WakeHooks.SIGNALLED) == null;
  }

  /** The method waits for the subject, until its thread is unparked. */
  public void awaits(HookPoint<?, ?> point) {
    forResult(
        point,
        (thread, awaited, none) ->
            begin(thread, awaited, WaitKind.THREAD, Ending.RESULT_OR_UNPARK));
  }

  /** The same for a method that runs tasks meanwhile, so that only its parks are waits. */
  public void awaitsAndHelps(HookPoint<?, ?> point) {
    forResult(
        point,
        (thread, awaited, none) ->
            !counts(thread)
                ? null
                : Hook.both(
                    (result, failure) -> collect(thread, awaited),
                    awaitEach(thread, Collections.singleton(awaited))));
  }

  /** Its answer counts also where nobody had to park for it. */
  private void collect(ThreadContext thread, @Nullable Object awaited) {
    WakeUp wakeUp = thread.isWaiting ? null : wakeUps.get(awaited, WakeHooks.SIGNALLED);
    HoldIo io = wakeUp == null ? null : thread.work.io(judge);
    if (io != null && wakeUp != null) {
      // The answer that its own task has waited for has had its verdict there.
      ends.end(
          new OpenWait(io, WaitKind.THREAD, null, null, System.nanoTime()),
          thread.work,
          null,
          wakeUp.isFromWorkOf(io.hold()) ? wakeUp.withoutAnswer() : wakeUp);
    }
  }

  private void forResult(HookPoint<?, ?> point, Hook<Object, Object> underHold) {
    hooks.addUnlessIdle(
        point.neverFired(),
        Hook.<Object, Object>both(
            (thread, awaited, none) -> awaitForRequest(thread.work.requestPart, awaited),
            underHold));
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

  public void sleeps(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, subject, detail) -> {
          thread.hearing.forget();
          return begin(thread, null, WaitKind.SLEEP, Ending.NONE);
        });
  }

  /** The method waits until somebody {@link WakeHooks#notifies} the subject. */
  public void awaitsNotice(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, awaited, none) -> {
          thread.hearing.forget();
          return begin(thread, awaited, WaitKind.THREAD, Ending.NOTICE);
        });
  }

  /** The method waits for an item that somebody {@link WakeHooks#puts} into the subject. */
  public void takes(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, queue, none) -> {
          thread.hearing.tookItem();
          return begin(thread, queue, WaitKind.THREAD, Ending.ITEM);
        });
    wakes.relaysItem(point);
  }

  /** The method takes permits of the subject. The test tells a signal from a limit. */
  public void acquires(HookPoint<?, ?> point, Predicate<Object> isSignal) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, permits, none) -> {
          if (permits == null || !counts(thread)) {
            return null;
          }
          return isSignal.test(permits)
              ? begin(thread, permits, WaitKind.THREAD, Ending.RESULT)
              : begin(thread, permits, WaitKind.PERMIT, Ending.OWN_UNPARK);
        });
  }

  /** The method parks its thread on the subject, if it names one. */
  public void parks(HookPoint<?, ?> point) {
    hooks.addBeforePark(
        point.neverFired(),
        (thread, blocker, none) -> {
          if (blocker != null
              && (libraries.has(Role.LOCK, blocker.getClass())
                  || LOCK_OWNER.read(blocker) != null)) {
            return begin(thread, blocker, WaitKind.LOCK, Ending.NONE);
          }
          thread.hearing.forget();
          // Whoever parks again has not got what it waits for.
          wakeUps.take(Thread.currentThread(), WakeHooks.UNPARKED);
          return blocker == null
              ? begin(thread, Thread.currentThread(), WaitKind.UNKNOWN, Ending.UNPARK)
              : begin(thread, blocker, WaitKind.THREAD, Ending.UNPARK);
        });
  }

  private static boolean counts(ThreadContext thread) {
    return thread.work.isUnderHold() && thread.actsForApplication();
  }

  private Hook.@Nullable Exit begin(
      ThreadContext thread, @Nullable Object awaited, WaitKind kind, Ending ending) {
    if (!counts(thread)) {
      return null;
    }
    boolean hasResult = ending == Ending.RESULT || ending == Ending.RESULT_OR_UNPARK;
    if (thread.isWaiting) {
      return hasResult ? awaitEach(thread, Collections.singleton(awaited)) : null;
    }
    Work work = thread.work;
    HoldIo io = work.io(judge);
    if (io == null) {
      return null;
    }
    List<Waits.Wait> handedOff =
        hasResult ? Waits.begin(work, Collections.singleton(awaited)) : List.of();
    TimedCall call =
        hasResult || ending == Ending.NOTICE || ending == Ending.ITEM ? io.waitForExpected() : null;
    if (call != null) {
      return Hook.both(endOf(handedOff, false), thread.time(call));
    }
    OpenWait wait =
        new OpenWait(io, kind, ending.isShared() ? awaited : null, null, System.nanoTime());
    if (!handedOff.isEmpty()) {
      wait.isForIo = () -> costOf(handedOff, io) != null;
    }
    Hook.Exit exit =
        (result, failure) -> {
          thread.isWaiting = false;
          List<Waits.Wait> ended =
              ending == Ending.ITEM && result != null
                  ? Waits.begin(work, List.of(result), wait.startNanos())
                  : handedOff;
          try {
            for (Waits.Wait one : ended) {
              one.end(failure != null, true);
            }
          } finally {
            WakeUp wakeUp = wakeUpOf(wait, awaited, ending, result);
            ends.end(wait, work, costOf(ended, io), wakeUp);
          }
        };
    thread.isWaiting = true;
    return exit;
  }

  private @Nullable WakeUp wakeUpOf(
      OpenWait wait, @Nullable Object awaited, Ending ending, @Nullable Object result) {
    switch (ending) {
      case RESULT:
        return wakeUps.get(awaited, WakeHooks.SIGNALLED);
      case RESULT_OR_UNPARK:
        return WakeUp.later(wakeUps.get(awaited, WakeHooks.SIGNALLED), unparkOf(wait));
      case UNPARK:
        return unparkOf(wait);
      case OWN_UNPARK:
        WakeUp wakeUp = unparkOf(wait);
        return wakeUp == null ? null : wakeUp.withoutAnswer();
      case NOTICE:
        return wakeUps.since(wait.startNanos(), awaited, WakeHooks.SIGNALLED);
      case ITEM:
        return wakeUps.take(result, WakeHooks.wayOf(awaited));
      default:
        return null;
    }
  }

  private @Nullable WakeUp unparkOf(OpenWait wait) {
    return wakeUps.since(wait.startNanos(), Thread.currentThread(), WakeHooks.UNPARKED);
  }

  private static @Nullable IoCost costOf(List<Waits.Wait> waits, HoldIo io) {
    for (Waits.Wait wait : waits) {
      IoCost cost = wait.costFor(io.hold());
      if (cost != null) {
        return cost;
      }
    }
    return null;
  }

  private static Hook.@Nullable Exit endOf(List<Waits.Wait> waits, boolean timesIo) {
    return waits.isEmpty()
        ? null
        : (result, failure) -> {
          for (Waits.Wait wait : waits) {
            wait.end(failure != null, timesIo);
          }
        };
  }

  /**
   * For methods that skip the wait for whatever is done already. Takes one, an array or a
   * collection.
   */
  public Hook.@Nullable Exit awaitEach(ThreadContext thread, @Nullable Object some) {
    if (!counts(thread)) {
      return null;
    }
    // A collection is copied, since the inspector reads it on its own thread.
    Object[] all =
        some instanceof Object[]
            ? (Object[]) some
            : some instanceof Collection ? ((Collection<?>) some).toArray() : new Object[] {some};
    return endOf(Waits.begin(thread.work, Arrays.asList(all)), true);
  }
}
