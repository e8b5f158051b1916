package dev.txhound.probe;

import dev.txhound.log.Problems;
import dev.txhound.rules.BlockedCallException;
import dev.txhound.weave.HookPoint;
import dev.txhound.weave.HookTable;
import java.util.IdentityHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where probes declare their hooks. No guarded hook fires inside another, or on the agent's
 * threads.
 */
public final class Hooks {
  private final HookTable table;
  private final Problems problems;
  private final IdentityHashMap<HookPoint, Guard> guards = new IdentityHashMap<>();
  private Consumer<ThreadContext> firstHookOfThread = thread -> {};

  public Hooks(HookTable table, Problems problems) {
    this.table = table;
    this.problems = problems;
  }

  /**
   * Hooks that are given the very same point share one call from woven code. The first added is
   * entered first.
   */
  public void add(HookPoint point, Hook hook) {
    Guard earlier = guards.get(point);
    if (earlier == null) {
      Guard guard = new Guard(hook);
      guards.put(point, guard);
      table.add(point, guard);
    } else {
      Hook outer = earlier.hook;
      earlier.hook =
          (thread, subject, detail) ->
              Hook.both(outer.enter(thread, subject, detail), hook.enter(thread, subject, detail));
    }
  }

  /** For a very frequent hook that only sets fields, and so cannot fire another. */
  public void addUnguarded(
      HookPoint point, BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> hook) {
    table.add(point, hook);
  }

  public void onFirstHookOfThread(Consumer<ThreadContext> action) {
    firstHookOfThread = action;
  }

  private final class Guard
      implements BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> {
    Hook hook;

    Guard(Hook hook) {
      this.hook = hook;
    }

    @Override
    public @Nullable Object apply(@Nullable Object subject, @Nullable Object detail) {
      ThreadContext thread = ThreadContext.current();
      if (thread.inAgent) {
        return null;
      }
      thread.inAgent = true;
      try {
        if (!thread.hasRunHook) {
          thread.hasRunHook = true;
          firstHookOfThread.accept(thread);
        }
        Hook.Exit exit = hook.enter(thread, subject, detail);
        if (exit == null) {
          return null;
        }
        GuardedExit guarded =
            exit instanceof GuardedExit ? (GuardedExit) exit : GuardedExit.of(thread, exit);
        guarded.problems = problems;
        return guarded;
      } catch (BlockedCallException blocked) {
        // Returned, because the bridge takes whatever is thrown for a fault.
        return blocked;
      } catch (Exception fault) {
        problems.fault(fault);
        return null;
      } finally {
        thread.inAgent = false;
      }
    }
  }
}
