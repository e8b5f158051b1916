package dev.txhound.instrument.probe;

import dev.txhound.log.Problems;
import dev.txhound.watch.verdict.BlockedCallException;
import dev.txhound.watch.wait.Errand;
import dev.txhound.watch.work.Tasks;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls as it enters a method. It runs a hook, and lets none of its faults out.
 * Most hooks are lambdas that {@link Hooks} wraps in one of these. A frequent one extends it, so
 * that the JIT knows what it calls.
 */
@SuppressWarnings("NullAway.Init") // Hooks wires it as it is added.
public abstract class Guard implements RawHook {
  /** Around a hook that can be replaced. */
  static final class Around extends Guard {
    Hook<Object, Object> hook;

    Around(Hook<Object, Object> hook) {
      this.hook = hook;
    }

    @Override
    protected Hook.@Nullable Exit enter(
        ThreadContext thread, @Nullable Object subject, @Nullable Object detail) throws Exception {
      return hook.enter(thread, subject, detail);
    }
  }

  boolean onlyForWork;
  boolean skipsIdleThreads;
  boolean isBeforePark;
  Tasks tasks;
  Problems problems;

  /**
   * Whether a look at some fields shows that the hook has nothing to do. It must call nothing that
   * has a hook.
   */
  protected boolean passes(ThreadContext thread, @Nullable Object subject) {
    return false;
  }

  /** See {@link Hook#enter}. */
  protected abstract Hook.@Nullable Exit enter(
      ThreadContext thread, @Nullable Object subject, @Nullable Object detail) throws Exception;

  @Override
  public final @Nullable Object apply(@Nullable Object subject, @Nullable Object detail) {
    ThreadContext thread = ThreadContext.ifAtHand();
    if (thread == null) {
      thread = contextIfNeeded(subject);
    }
    if (thread == null) {
      return null;
    }
    if (thread.inAgent) {
      thread.parkedInHook |= isBeforePark;
      return null;
    }
    return thread.hasRunHook && passes(thread, subject) ? null : run(thread, subject, detail);
  }

  private @Nullable ThreadContext contextIfNeeded(@Nullable Object subject) {
    return onlyForWork
            && ThreadContext.isAbsent()
            && !tasks.isHandedOff(Thread.currentThread())
            && !tasks.isHandedOff(subject)
        ? null
        : ThreadContext.current();
  }

  private @Nullable Object run(
      ThreadContext thread, @Nullable Object subject, @Nullable Object detail) {
    thread.enterAgent();
    if (isBeforePark) {
      thread.parkedInHook = false;
    }
    Hook.Exit exit = null;
    try {
      if (!thread.hasRunHook) {
        beginThread(thread);
      }
      exit = skipsIdleThreads && thread.restsIfIdle() ? null : enter(thread, subject, detail);
      if (exit == null) {
        return null;
      }
      GuardedExit guarded =
          exit instanceof GuardedExit ? (GuardedExit) exit : GuardedExit.of(thread, exit);
      guarded.handOut(problems);
      thread.enteredCall();
      return guarded;
    } catch (BlockedCallException blocked) {
      // Returned, because the bridge takes whatever is thrown for a fault.
      return blocked;
    } catch (Exception | Error fault) {
      contain(thread, exit, fault);
      return null;
    } finally {
      if (isBeforePark && thread.parkedInHook) {
        // A permit too many is allowed, and one too few would hang the host.
        LockSupport.unpark(Thread.currentThread());
      }
      thread.inAgent = false;
      thread.dropIfIdle();
    }
  }

  /** A thread's run method may be anybody's, so its work begins with its first hook. */
  private void beginThread(ThreadContext thread) {
    thread.hasRunHook = true;
    Thread current = Thread.currentThread();
    if (tasks.isHandedOff(current)) {
      thread.turnTo(tasks.start(null, current));
      Errand errand = thread.work().errand();
      if (errand != null) {
        errand.beginsAs(current, RunningTask.executorOf(current));
      }
    }
  }

  private void contain(ThreadContext thread, Hook.@Nullable Exit exit, Throwable fault) {
    // Where the host runs out of stack or memory in work that nobody follows, nothing is lost.
    if (!(fault instanceof VirtualMachineError && onlyForWork && thread.work().isIdle())) {
      problems.fault(fault);
    }
    Hook.abandon(exit, fault);
  }
}
