package dev.txhound.probe;

import dev.txhound.log.Problems;
import dev.txhound.verdict.BlockedCallException;
import dev.txhound.weave.HookPoint;
import dev.txhound.weave.HookTable;
import java.util.IdentityHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where probes declare their hooks. No guarded hook fires inside another, or on the agent's
 * threads.
 */
public final class Hooks {
  private final HookTable table;
  private final Problems problems;
  private final IdentityHashMap<HookPoint, Guard> guards = new IdentityHashMap<>();
  private Predicate<@Nullable Object> isHandedOff = task -> false;
  private Consumer<ThreadContext> firstHookOfThread = thread -> {};

  private boolean findsViolations = true;

  public Hooks(HookTable table, Problems problems) {
    this.table = table;
    this.problems = problems;
  }

  /**
   * Hooks that are given the very same point share one call from woven code. The first added is
   * entered first.
   */
  public void add(HookPoint point, Hook hook) {
    add(point, hook, false);
  }

  /**
   * For a hook that has nothing to do unless its thread has a hold, a request or a test, or the
   * thread or the subject was handed off. A virtual thread gets no context for it.
   */
  public void addForWork(HookPoint point, Hook hook) {
    add(point, hook, true);
  }

  public void add(HookPoint point, Hook hook, boolean onlyForWork) {
    Guard guard = guards.get(point);
    if (guard == null) {
      guard = new Guard(hook);
      guards.put(point, guard);
      table.add(findsViolations ? point : point.findingNoViolation(), guard);
    } else {
      guard.hook = Hook.both(guard.hook, hook);
    }
    guard.onlyForWork &= onlyForWork;
  }

  /** Runs declarations, of which it is said here whether a violation can depend on them. */
  public void declare(boolean findViolations, Runnable declarations) {
    findsViolations = findViolations;
    declarations.run();
    findsViolations = true;
  }

  /** For a very frequent hook that only sets fields, and so cannot fire another. */
  public void addUnguarded(
      HookPoint point, BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> hook) {
    table.add(point, hook);
  }

  /** A thread's run method may be anybody's, so its work begins with its first hook. */
  public void followThreads(
      Predicate<@Nullable Object> isHandedOff, Consumer<ThreadContext> firstHookOfThread) {
    this.isHandedOff = isHandedOff;
    this.firstHookOfThread = firstHookOfThread;
  }

  private final class Guard
      implements BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {
    Hook hook;
    boolean onlyForWork = true;

    Guard(Hook hook) {
      this.hook = hook;
    }

    @Override
    public @Nullable Object apply(@Nullable Object subject, @Nullable Object detail) {
      if (onlyForWork
          && ThreadContext.isAbsent()
          && !isHandedOff.test(Thread.currentThread())
          && !isHandedOff.test(subject)) {
        return null;
      }
      ThreadContext thread = ThreadContext.current();
      if (thread.inAgent) {
        return null;
      }
      thread.inAgent = true;
      Hook.Exit exit = null;
      try {
        if (!thread.hasRunHook) {
          thread.hasRunHook = true;
          firstHookOfThread.accept(thread);
        }
        exit = hook.enter(thread, subject, detail);
        if (exit == null) {
          return null;
        }
        GuardedExit guarded =
            exit instanceof GuardedExit ? (GuardedExit) exit : GuardedExit.of(thread, exit);
        guarded.problems = problems;
        thread.openExits++;
        return guarded;
      } catch (BlockedCallException blocked) {
        // Returned, because the bridge takes whatever is thrown for a fault.
        return blocked;
      } catch (Exception | Error fault) {
        // Where the host runs out of stack or memory in work that nobody follows, nothing is lost.
        if (!(fault instanceof VirtualMachineError && onlyForWork && thread.isIdle())) {
          problems.fault(fault);
        }
        Hook.abandon(exit, fault);
        return null;
      } finally {
        thread.inAgent = false;
        thread.dropIfIdle();
      }
    }
  }
}
