package dev.txhound.instrument.probe;

import dev.txhound.support.IdleThreads;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.wait.Trail;
import dev.txhound.watch.work.Work;
import java.lang.reflect.Field;
import java.util.Arrays;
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

  private Work work = new Work(null);

  public final Trail trail = new Trail();

  /** Whether a hook has parked it, and so may have used up a permit of the host's. */
  boolean parkedInHook;

  private final boolean isVirtual = thread.getClass() == VIRTUAL_THREAD;

  /** The hooked methods that it is inside of, and that have an exit. */
  private int openExits;

  boolean inAgent;

  boolean hasRunHook;

  private int hooksRun;

  /** Whether it may be among the {@link IdleThreads}. */
  private boolean rests;

  /** Belongs to the JDBC probes. */
  public final JdbcContext jdbc = new JdbcContext(this);

  public final IoContext io = new IoContext(this);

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

  /** Every wait and all I/O pass a hook, and so change this. */
  public int hooksRun() {
    return hooksRun;
  }

  /** Woven code is about to be given an exit, which will call {@link #leftCall}. */
  public void enteredCall() {
    openExits++;
  }

  public void leftCall() {
    openExits--;
    dropIfIdle();
  }

  /** The innermost unit of work that it runs. */
  public Work work() {
    return work;
  }

  /** Runs other work from now on. The exit turns back to the present one. */
  public Hook.Exit turnTo(Work other) {
    Work outer = work;
    Hook.Exit exit = (result, failure) -> work = outer;
    work = other;
    return exit;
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
        && !work.line.isExpected()
        && jdbc.expectsNothing()) {

      contexts.remove();
    }
  }

  /** Between two tasks no call is running, even if the stack overflowed in the exit of one. */
  public void leaveAllCalls() {
    io.leaveAllCalls();
    trail.leaveAllCalls();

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
}
