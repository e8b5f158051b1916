package dev.txhound.instrument.weave;

import dev.txhound.support.IdleThreads;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls. A copy of this class is defined in {@code java.lang}, where every class
 * can see it, so it may name JDK types only and has no nested class or lambda.
 *
 * <p>A hook returns null, an exception to throw in place of the method, or a {@code BiFunction} to
 * be given the method's result and failure. That in turn may return an exception to throw in their
 * place.
 */
@SuppressWarnings({"NullAway.Init", "unchecked"})
public final class Bridge {
  // Set reflectively, before any class is woven. The JIT takes each hook for a constant.

  @Stable private static BiFunction<@Nullable Object, @Nullable Object, @Nullable Object>[] hooks;
  private static Consumer<Throwable> faults;

  private static @Nullable Thread[] idleThreads;

  private Bridge() {}

  /** For a hook that has nothing to do on one of the {@link IdleThreads}. */
  public static @Nullable Object enterUnlessIdle(
      @Nullable Object subject, @Nullable Object detail, int hook) {
    return isIdle() ? null : enterApart(subject, detail, hook);
  }

  public static @Nullable Object enterInlinedUnlessIdle(
      @Nullable Object subject, @Nullable Object detail, int hook) {
    return isIdle() ? null : enter(subject, detail, hook);
  }

  @SuppressWarnings("deprecation") // threadId() needs Java 19.
  private static boolean isIdle() {
    Thread thread = Thread.currentThread();
    return idleThreads[(int) thread.getId() & (IdleThreads.SLOTS - 1)] == thread;
  }

  /** See {@link Operand#STATE}. */
  public static Object stateOr(Object receiver, @Nullable Object state) {
    return state != null ? state : receiver;
  }

  /** What a hook is given of a numeric result. */
  public static @Nullable Object unlessZero(long result) {
    return result == 0 ? null : Boolean.TRUE;
  }

  /**
   * For the JDK's methods, whose frames each parked virtual thread keeps. Inlined, a hook would
   * enlarge them.
   */
  @DontInline
  public static @Nullable Object enterApart(
      @Nullable Object subject, @Nullable Object detail, int hook) {
    return enter(subject, detail, hook);
  }

  /** This and the next five are the {@link StandIn}s. */
  @Hidden
  public static void run(Runnable task, int hook) throws Throwable {
    Object exit = enterApart(task, null, hook);
    try {
      task.run();
    } finally {
      returned(null, exit);
    }
  }

  @Hidden
  public static void sleep(long millis, int hook) throws Throwable {
    Object exit = enterUnlessIdle(null, null, hook);
    try {
      Thread.sleep(millis);
    } finally {
      returned(null, exit);
    }
  }

  @Hidden
  public static void await(Object monitor, int hook) throws Throwable {
    await(monitor, 0, hook);
  }

  @Hidden
  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  public static void await(Object monitor, long millis, int hook) throws Throwable {
    Object exit = enterUnlessIdle(monitor, null, hook);
    try {
      monitor.wait(millis);
    } finally {
      returned(null, exit);
    }
  }

  @Hidden
  public static void wakeOne(Object monitor, int hook) throws Throwable {
    returned(null, enterUnlessIdle(monitor, null, hook));
    monitor.notify();
  }

  @Hidden
  public static void wakeAll(Object monitor, int hook) throws Throwable {
    returned(null, enterUnlessIdle(monitor, null, hook));
    monitor.notifyAll();
  }

  public static @Nullable Object enter(
      @Nullable Object subject, @Nullable Object detail, int hook) {
    Object answer;
    try {
      answer = hooks[hook].apply(subject, detail);
    } catch (Throwable fault) {
      contain(fault);
      return null;
    }
    if (answer instanceof RuntimeException) {
      throw (RuntimeException) answer;
    }
    return answer;
  }

  public static void returned(@Nullable Object result, @Nullable Object exit) throws Throwable {
    if (exit != null) {
      leave(exit, result, null);
    }
  }

  public static void threw(Throwable failure, @Nullable Object exit) throws Throwable {
    if (exit != null) {
      leave(exit, null, failure);
    }
  }

  private static void leave(Object exit, @Nullable Object result, @Nullable Throwable failure)
      throws Throwable {
    Throwable instead;
    try {
      instead =
          ((BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Throwable>) exit)
              .apply(result, failure);
    } catch (Throwable fault) {
      contain(fault);
      return;
    }
    if (instead != null) {
      throw instead;
    }
  }

  private static void contain(Throwable fault) {
    try {
      faults.accept(fault);
    } catch (Throwable outOfStackOrMemory) {
      // There is no room left even to say so.
    }
  }
}
