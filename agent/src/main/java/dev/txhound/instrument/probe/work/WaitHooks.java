package dev.txhound.instrument.probe.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.RawHook;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.RunningTask;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.IdleThreads;
import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.wait.Notes;
import dev.txhound.watch.wait.Wait;
import dev.txhound.watch.wait.Waits;
import dev.txhound.watch.wait.Wakes;
import dev.txhound.watch.wait.Way;
import dev.txhound.watch.work.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The methods in which work waits. */
public final class WaitHooks {
  private static final FieldReader LOCK_OWNER = new FieldReader("exclusiveOwnerThread");

  private final Hooks hooks;
  private final Waits waits;
  private final Wakes wakes;
  private final Notes notes;
  private final Libraries libraries;

  WaitHooks(Hooks hooks, Rules rules) {
    this.hooks = hooks;
    this.waits = rules.waits;
    this.wakes = rules.wakes;
    this.notes = rules.notes;
    this.libraries = rules.stacks.origins().libraries;
  }

  /** The method waits for the subject, each of whose ways to complete {@link WakeHooks#signals}. */
  public void awaitsResult(HookPoint<?, ?> point) {
    forResult(
        point,
        (thread, awaited, none) ->
            RunningTask.isDone(awaited) && !notes.behind(awaited).hasIo()
                ? null
                : begin(thread, Way.RESULT, awaited));
    relaysResult(point);
  }

  /** The method waits for the subject in any way. */
  public void awaits(HookPoint<?, ?> point) {
    awaits(point, awaited -> true);
  }

  /** The same, if the subject passes the test. */
  public void awaits(HookPoint<?, ?> point, Predicate<@Nullable Object> test) {
    forResult(
        point,
        (thread, awaited, none) ->
            test.test(awaited) ? begin(thread, Way.FOREIGN_RESULT, awaited) : null);
    relaysResult(point);
  }

  /**
   * The method waits for the subject and runs tasks meanwhile, so that only its parks are waits.
   */
  public void awaitsAndHelps(HookPoint<?, ?> point) {
    forResult(point, (thread, awaited, none) -> awaitEach(thread, awaited));
  }

  /** The same for one, an array or a collection of the JDK's. */
  public Hook.@Nullable Exit awaitEach(ThreadContext thread, @Nullable Object some) {
    if (some == null || !counts(thread)) {
      return null;
    }
    List<Object> outer = waits.beginHelping(thread.trail, listOf(some));
    return (result, failure) -> waits.endHelping(thread.trail, thread.work(), outer);
  }

  /** The method has waited for all the futures in its result, unless it found them done. */
  public void returnsAwaited(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, executor, none) ->
            !counts(thread)
                ? null
                : (futures, failure) ->
                    waits.collect(
                        thread.trail,
                        thread.work(),
                        futures == null ? List.of() : listOf(futures)));
  }

  /** A copy, since the inspector reads it on its own thread. */
  private static List<Object> listOf(Object some) {
    if (some instanceof Object[]) {
      return Arrays.asList(((Object[]) some).clone());
    }
    return some instanceof Collection && some.getClass().getClassLoader() == null
        ? new ArrayList<>((Collection<?>) some)
        : List.of(some);
  }

  private void forResult(HookPoint<?, ?> point, Hook<Object, Object> underHold) {
    hooks.addUnlessIdle(
        point.neverFired(),
        Hook.<Object, Object>both(
            (thread, awaited, none) -> awaitForRequest(thread.work().requestPart(), awaited),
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

  /** Whoever returns from waiting for the subject goes on with what is behind that. */
  private void relaysResult(HookPoint<?, ?> point) {
    hooks.addIf(
        point.atEnd(),
        (awaited, result) -> wakes.hasResult(awaited),
        (thread, awaited, result) -> {
          wakes.tookResult(thread.trail, thread.work(), requireNonNull(awaited));
          return null;
        });
  }

  public void sleeps(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, subject, detail) -> {
          thread.trail.forget();
          return begin(thread, Way.SLEEP, null);
        });
  }

  /** The method waits until somebody {@link WakeHooks#notifies} the subject. */
  public void awaitsNotice(HookPoint<?, ?> point) {
    RawHook waitsOn =
        hooks.guarded(
            (thread, awaited, none) -> {
              if (thread.restsIfIdle()) {
                return null;
              }
              thread.trail.blocks();
              return begin(thread, Way.NOTICE, awaited);
            },
            true);
    RawHook wasWoken = hooks.guarded(this::wasWoken, false);
    hooks.addUnguarded(
        point.neverFired(),
        (awaited, none) -> {
          RawHook exit = IdleThreads.hasCurrent() ? null : (RawHook) waitsOn.apply(awaited, null);
          // An idle worker must learn too who has woken it.
          return (RawHook)
              (result, failure) -> {
                Object unused = exit == null ? null : exit.apply(result, failure);
                return wakes.hasWork(awaited) ? wasWoken.apply(awaited, null) : null;
              };
        });
  }

  private Hook.@Nullable Exit wasWoken(
      ThreadContext thread, @Nullable Object awaited, @Nullable Object result) {
    wakes.wasWoken(thread.trail, requireNonNull(awaited));
    return null;
  }

  /** The method waits for an item that somebody {@link WakeHooks#puts} into the subject. */
  public void takes(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, queue, none) -> {
          thread.trail.takesFrom(queue);
          return begin(thread, Way.ITEM, queue);
        });
    relaysItem(point);
  }

  /** The method takes such an item if there is one, which is no wait. */
  public void polls(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, queue, none) -> {
          thread.trail.pollsFrom(queue);
          return WakeHooks.insideQueue(thread);
        });
    relaysItem(point);
  }

  private void relaysItem(HookPoint<?, ?> point) {
    hooks.addIf(
        point.atEnd(),
        wakes::hasItem,
        (thread, queue, item) -> {
          wakes.tookItem(thread.trail, thread.work(), queue, requireNonNull(item));
          return null;
        });
  }

  /** The method takes permits of the subject. The test tells a signal from a limit. */
  public void acquires(HookPoint<?, ?> point, Predicate<@Nullable Object> isSignal) {
    hooks.addUnlessIdle(
        point.neverFired(),
        (thread, permits, none) ->
            counts(thread)
                ? begin(thread, isSignal.test(permits) ? Way.SIGNAL : Way.PERMIT, permits)
                : null);
    hooks.addIf(point.atEnd(), (permits, result) -> wakes.hasWork(permits), this::wasWoken);
  }

  /** The method parks its thread on the subject, if it names one. */
  public void parks(HookPoint<?, ?> point) {
    hooks.addBeforePark(
        point.neverFired(),
        (thread, blocker, none) -> {
          if (blocker != null
              && (libraries.has(Role.LOCK, blocker.getClass())
                  || LOCK_OWNER.read(blocker) != null)) {
            return begin(thread, Way.LOCK, blocker);
          }
          thread.trail.blocks();
          return begin(thread, blocker == null ? Way.BARE_PARK : Way.PARK, blocker);
        });
  }

  private static boolean counts(ThreadContext thread) {
    return thread.work().isUnderHold() && thread.io.actsForApplication();
  }

  private Hook.@Nullable Exit begin(ThreadContext thread, Way way, @Nullable Object awaited) {
    Work work = thread.work();
    Wait wait = counts(thread) ? waits.begin(thread.trail, work, way, awaited) : null;
    return wait == null
        ? null
        : (result, failure) -> waits.end(thread.trail, work, wait, failure != null);
  }
}
