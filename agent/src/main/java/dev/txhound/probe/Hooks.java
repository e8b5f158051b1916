package dev.txhound.probe;

import dev.txhound.log.Problems;
import dev.txhound.rules.BlockedCallException;
import dev.txhound.weave.HookPoint;
import dev.txhound.weave.HookTable;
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
  private Consumer<ThreadContext> firstHookOfThread = thread -> {};

  public Hooks(HookTable table, Problems problems) {
    this.table = table;
    this.problems = problems;
  }

  public void add(HookPoint point, Hook hook) {
    table.add(point, (subject, detail) -> enter(hook, subject, detail));
  }

  /** For a very frequent hook that only sets fields, and so cannot fire another. */
  public void addUnguarded(
      HookPoint point, BiFunction<@Nullable Object, @Nullable Object, @Nullable Object> hook) {
    table.add(point, hook);
  }

  public void onFirstHookOfThread(Consumer<ThreadContext> action) {
    firstHookOfThread = action;
  }

  private @Nullable Object enter(Hook hook, @Nullable Object subject, @Nullable Object detail) {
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
      return exit == null ? null : new GuardedExit(thread, exit);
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

  private final class GuardedExit
      implements BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Throwable> {
    private final ThreadContext thread;
    private final Hook.Exit exit;
    private boolean replaced;

    GuardedExit(ThreadContext thread, Hook.Exit exit) {
      this.thread = thread;
      this.exit = exit;
    }

    @Override
    public @Nullable Throwable apply(@Nullable Object result, @Nullable Throwable failure) {
      // An exception in place of a result leaves the method a second time.
      if (replaced) {
        return null;
      }
      thread.inAgent = true;
      try {
        exit.leave(result, failure);
      } catch (Hook.Instead instead) {
        replaced = true;
        return instead.getCause();
      } catch (Exception fault) {
        problems.fault(fault);
      } finally {
        thread.inAgent = false;
      }
      return null;
    }
  }
}
