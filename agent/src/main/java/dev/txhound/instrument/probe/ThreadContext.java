package dev.txhound.instrument.probe;

import dev.txhound.support.IdleThreads;
import dev.txhound.support.config.Rule;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.verdict.TimedCall;
import dev.txhound.watch.wait.Trail;
import dev.txhound.watch.work.Work;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What the hooks know about one thread. Between calls it holds none of the host's objects. */
public final class ThreadContext {
  private static volatile ThreadLocal<@Nullable ThreadContext> contexts = new ThreadLocal<>();

  private static final int SLOTS = 4096;

  /**
   * By thread id. That is quicker than a thread-local, and some pools clear those between tasks. A
   * thread keeps its slot for life, and the others of that id make do with the thread-local.
   */
  private static final @Nullable ThreadContext[] bySlot = new ThreadContext[SLOTS];

  private static final @Nullable Class<?> VIRTUAL_THREAD =
      Class.forName(Object.class.getModule(), "java.lang.VirtualThread");
  private static final @Nullable Field THREAD_LOCALS =
      VIRTUAL_THREAD == null ? null : threadLocals();

  private final Thread thread = Thread.currentThread();

  /** The innermost unit of work that it runs. */
  public Work work = new Work(null);

  public final Trail trail = new Trail();

  /** The future of the task that it runs, if that has one. */
  public @Nullable Object taskResult;

  /** Whether a hook has parked it, and so may have used up a permit of the host's. */
  boolean parkedInHook;

  private final boolean isVirtual = thread.getClass() == VIRTUAL_THREAD;

  /** The hooked methods that it is inside of, and that have an exit. */
  int openExits;

  boolean inAgent;

  /** Inside a call whose I/O is never reported: into a driver, or to System.out. */
  public boolean excused;

  /** Inside a class loader's search for a resource. */
  public boolean inLoader;

  boolean hasRunHook;

  /** Every wait and all I/O pass a hook, and so change this. */
  public int hooksRun;

  /** Whether it may be among the {@link IdleThreads}. */
  private boolean rests;

  /** The kind of the I/O call that is running. */
  public @Nullable Rule activeCategory;

  /** That call, if its target is allowed. */
  public @Nullable AllowedCall allowedCall;

  /** A hash of the class of the function for which it is about to make a task, or zero. */
  public int nextFunction;

  /** The futures that the function of a running {@code thenCompose} has touched. */
  public @Nullable List<@Nullable Object> composed;

  /** The future that the last of them is to complete. */
  public @Nullable Object composing;

  /** The host and port of the socket address that is being resolved. */
  public @Nullable String resolvingHost;

  public int resolvingPort;

  /** Exits that are kept, so that nothing is allocated outside a transaction. */
  public @Nullable BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Throwable>
      afterQuietTask;

  public @Nullable GuardedExit afterTask;

  public @Nullable GuardedExit afterPrinting;

  /** Belongs to the JDBC probes. */
  public final JdbcContext jdbc = new JdbcContext(this);

  public final CallContext calls = new CallContext();

  private ThreadContext() {}

  public static ThreadContext current() {
    ThreadContext known = ifAtHand();
    return known != null ? known : findOrMake();
  }

  @SuppressWarnings("deprecation") // threadId() needs Java 19.
  private static ThreadContext findOrMake() {
    int slot = (int) Thread.currentThread().getId() & (SLOTS - 1);
    ThreadContext context = own();
    if (bySlot[slot] == null && !context.isVirtual) {
      bySlot[slot] = context;
    }
    return context;
  }

  /** The calling thread's context, unless finding that takes a thread-local. */
  @SuppressWarnings("deprecation") // As above.
  public static @Nullable ThreadContext ifAtHand() {
    Thread thread = Thread.currentThread();
    ThreadContext known = bySlot[(int) thread.getId() & (SLOTS - 1)];
    return known != null && known.thread == thread ? known : null;
  }

  /**
   * Any hook may give the thread something to do, so it is idle again only once one has found it
   * so.
   */
  void enterAgent() {
    inAgent = true;
    hooksRun++;
    if (rests) {
      rests = false;
      IdleThreads.leave();
    }
  }

  /** Whether a driver, a pool or a client that is judged as a whole is not at work. */
  public boolean isApplications() {
    return !excused && activeCategory == null && !jdbc.isInPool();
  }

  /** The same, or an allowed call has called back. This may look at the stack. */
  public boolean actsForApplication() {
    return isApplications()
        || (allowedCall != null && !excused && !jdbc.isInPool() && !allowedCall.isAtWork());
  }

  /** If waiting and waking mean nothing on it, such hooks pass it by until they do. */
  public boolean restsIfIdle() {
    boolean idle = hasRunHook && !work.isInTransaction() && trail.isEmpty() && work.isBlank();
    if (idle && !isVirtual) {
      rests = true;
      IdleThreads.enter();
    }
    return idle;
  }

  /** Whether it has heard nothing and has a hold, so that it would not be found idle either. */
  public boolean hasNothingToHandOn() {
    return trail.hasNoIo() && work.errand() == null && work.holdsAny();
  }

  /** A quick test for a frequent hook that only makes it forget what it has heard. */
  public boolean mustBeTold() {
    return !inAgent && (!hasRunHook || (!restsIfIdle() && !trail.isEmpty()));
  }

  /** Frees the slots of threads that have ended, which would keep their class loaders alive. */
  public static void forgetEndedThreads() {
    IdleThreads.removeIf(idle -> !idle.isAlive());
    for (int slot = 0; slot < SLOTS; slot++) {
      ThreadContext context = bySlot[slot];
      if (context != null && !context.thread.isAlive()) {
        bySlot[slot] = null;
      }
    }
  }

  private static @Nullable Field threadLocals() {
    try {
      Field field = Thread.class.getDeclaredField("threadLocals");
      return field.trySetAccessible() ? field : null;
    } catch (NoSuchFieldException e) {
      return null;
    }
  }

  /** Whether the caller is a virtual thread without a context. */
  public static boolean isAbsent() {
    Thread thread = Thread.currentThread();
    // Merely reading a thread-local would give the thread a map.
    return thread.getClass() == VIRTUAL_THREAD
        && ((THREAD_LOCALS != null && FieldReader.read(THREAD_LOCALS, thread) == null)
            || contexts.get() == null);
  }

  /**
   * Virtual threads come in their hundred thousands, so one that has nothing on keeps no context.
   */
  void dropIfIdle() {
    if (isVirtual
        && openExits == 0
        && !inAgent
        && work.isIdle()
        && trail.isEmpty()
        && calls.httpAddress == null
        && jdbc.expectsNothing()) {

      contexts.remove();
    }
  }

  /** Between two tasks no call is running, even if the stack overflowed in the exit of one. */
  public void leaveAllCalls() {
    excused = false;
    inLoader = false;
    trail.leaveAllCalls();
    activeCategory = null;
    allowedCall = null;
    jdbc.leaveAllCalls();
  }

  private static ThreadContext own() {
    ThreadContext context = contexts.get();
    if (context == null) {
      context = new ThreadContext();
      contexts.set(context);
    }
    return context;
  }

  /** Gives every thread a new context, which knows nothing of an earlier run of the agent. */
  public static void forgetAll() {
    contexts = new ThreadLocal<>();
    Arrays.fill(bySlot, null);
    IdleThreads.removeIf(any -> true);
  }

  /** Switches the calling thread's hooks off or on, and returns whether they were off. */
  public static boolean mute(boolean muted) {
    ThreadContext context = current();
    boolean before = context.inAgent;
    context.inAgent = muted;
    context.dropIfIdle();
    return before;
  }

  /** Times a call, whose inner steps are then not judged again. */
  public Hook.@Nullable Exit time(@Nullable TimedCall call) {
    return time(call, null);
  }

  /** The same, but for those that an allowed call does not cover. */
  public Hook.@Nullable Exit time(@Nullable TimedCall call, @Nullable AllowedCall allowed) {
    if (call == null) {
      return null;
    }
    Rule outer = activeCategory;
    AllowedCall outerAllowed = allowedCall;
    Hook.Exit exit =
        new GuardedExit(this) {
          @Override
          public void leave(@Nullable Object result, @Nullable Throwable failure) {
            activeCategory = outer;
            allowedCall = outerAllowed;
            call.finish(work, outer == null);
          }
        };
    activeCategory = call.category();
    allowedCall = allowed;
    return exit;
  }
}
