package dev.txhound.instrument.probe.work;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.watch.wait.Notes;
import dev.txhound.watch.work.Coroutines;
import dev.txhound.watch.work.Work;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The methods in which a coroutine runs, and those in which it waits. */
public final class CoroutineHooks {
  private final Hooks hooks;
  private final Coroutines coroutines;
  private final Notes notes;

  public CoroutineHooks(Hooks hooks, Rules rules, Coroutines.Identity identity, String runner) {
    this.hooks = hooks;
    this.coroutines = new Coroutines(identity, runner, rules.stacks, rules.waits);
    this.notes = rules.notes;
  }

  /** The method runs a coroutine, from the step that is the subject up to its next suspension. */
  public void resumes(HookPoint<?, ?> point, Predicate<Object> isCoroutine) {
    hooks.add(
        point,
        (thread, step, none) -> {
          if (step == null || !isCoroutine.test(step)) {
            return null;
          }
          Work outer = thread.work();
          Work work = coroutines.resume(outer, step);
          if (coroutines.hasWaited(work)) {
            coroutines.goesOn(work, thread.trail.noteBy(outer));
          }
          return Hook.both((result, failure) -> coroutines.suspend(work), thread.turnTo(work));
        });
  }

  /**
   * The method suspends its coroutine for the subject, unless its result says that it had no need
   * to.
   */
  public void suspends(HookPoint<?, ?> point, Predicate<@Nullable Object> isSuspension) {
    hooks.addUnlessIdle(
        point,
        (thread, awaited, none) -> {
          Work work = thread.work();
          if (!coroutines.asksToWait(work)) {
            return null;
          }
          return (result, failure) -> {
            if (!isSuspension.test(result)) {
              coroutines.goesOn(work, notes.behind(awaited));
            }
          };
        });
  }

  /** The method starts the subject, and for some kinds of coroutine then blocks until its end. */
  public void starts(HookPoint<?, ?> point, Predicate<Object> isBlockedFor) {
    hooks.addUnlessIdle(
        point.findingNoViolation(),
        (thread, coroutine, none) -> {
          if (coroutine != null) {
            coroutines.start(thread.work(), coroutine, isBlockedFor.test(coroutine));
          }
          return null;
        });
  }

  /** The method waits for the end of the subject, which is a coroutine or an array of them. */
  public void awaits(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, awaited, none) -> {
          if (awaited != null) {
            coroutines.awaits(
                thread.work(),
                awaited instanceof Object[] ? (Object[]) awaited : new Object[] {awaited});
          }
          return null;
        });
  }

  /** The coroutine may be suspended as the method returns, by when its caller is off the stack. */
  public void maySuspend(HookPoint<?, ?> point) {
    hooks.addUnlessIdle(
        point,
        (thread, subject, detail) -> {
          coroutines.passes(thread.work());
          return null;
        });
  }
}
