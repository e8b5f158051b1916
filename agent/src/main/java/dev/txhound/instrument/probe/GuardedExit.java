package dev.txhound.instrument.probe;

import static java.util.Objects.requireNonNull;

import dev.txhound.log.Problems;
import org.jspecify.annotations.Nullable;

/**
 * What woven code is given to call as it leaves a method. Most exits are lambdas that {@link Hooks}
 * wraps in one of these. A frequent one extends it, and saves the wrapper.
 */
public abstract class GuardedExit implements Hook.Exit, RawHook {
  protected final ThreadContext thread;
  private @Nullable Problems problems;
  private boolean replaced;

  protected GuardedExit(ThreadContext thread) {
    this.thread = thread;
  }

  static GuardedExit of(ThreadContext thread, Hook.Exit exit) {
    return new GuardedExit(thread) {
      @Override
      public void leave(@Nullable Object result, @Nullable Throwable failure) throws Exception {
        exit.leave(result, failure);
      }
    };
  }

  final void handOut(Problems faults) {
    replaced = false;
    // One that is kept has them already, and a write costs the collector more than a read.
    if (problems != faults) {
      problems = faults;
    }
  }

  @Override
  public final @Nullable Throwable apply(@Nullable Object result, @Nullable Object failure) {
    // An exception in place of a result leaves the method a second time.
    if (replaced) {
      return null;
    }
    thread.enterAgent();
    try {
      leave(result, (Throwable) failure);
    } catch (Hook.Instead instead) {
      replaced = true;
      return instead.getCause();
    } catch (Exception | Error fault) {
      requireNonNull(problems).fault(fault);
    } finally {
      thread.inAgent = false;
      thread.leftCall();
    }
    return null;
  }
}
