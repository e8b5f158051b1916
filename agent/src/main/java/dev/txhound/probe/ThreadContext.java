package dev.txhound.probe;

import dev.txhound.config.Rule;
import dev.txhound.reflect.FieldReader;
import dev.txhound.track.Holder;
import dev.txhound.verdict.TimedCall;
import dev.txhound.work.HandedOffRun;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the hooks know about one thread. Between calls it holds none of the host's objects. */
public final class ThreadContext {
  private static volatile ThreadLocal<@Nullable ThreadContext> contexts = new ThreadLocal<>();

  private static final int CACHE_SLOTS = 4096;

  /** By thread id, which is quicker than a thread-local read. Racy: a miss only costs that read. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static final @Nullable WeakReference<ThreadContext>[] cache =
      new WeakReference[CACHE_SLOTS];

  private static final @Nullable Class<?> VIRTUAL_THREAD =
      Class.forName(Object.class.getModule(), "java.lang.VirtualThread");
  private static final @Nullable Field THREAD_LOCALS =
      VIRTUAL_THREAD == null ? null : threadLocals();

  private final WeakReference<ThreadContext> self = new WeakReference<>(this);
  private final Thread thread = Thread.currentThread();
  public final Holder holder = new Holder(thread);
  private final boolean isVirtual = thread.getClass() == VIRTUAL_THREAD;

  /** The hooked methods that it is inside of, and that have an exit. */
  int openExits;

  boolean inAgent;

  /** Inside a call whose I/O is never reported: into a driver, or to System.out. */
  public boolean excused;

  /** Inside a class loader's search for a resource. */
  public boolean inLoader;

  boolean hasRunHook;

  /** The kind of the I/O call that is running. */
  public @Nullable Rule activeCategory;

  /** The handed-off task that is running. */
  public @Nullable HandedOffRun work;

  /** The task that is running, whoever handed it off. */
  public @Nullable Object task;

  /** The futures that the function of a running {@code thenCompose} has touched. */
  public @Nullable List<@Nullable Object> composed;

  /** The host and port of the socket address that is being resolved. */
  public @Nullable String resolvingHost;

  public int resolvingPort;

  /** Exits that are kept, so that nothing is allocated outside a transaction. */
  public @Nullable GuardedExit afterGettingTask;

  public @Nullable GuardedExit afterPrinting;

  /** Belongs to the JDBC probes. */
  public final JdbcContext jdbc = new JdbcContext(this);

  public final CallContext calls = new CallContext();

  private ThreadContext() {}

  @SuppressWarnings("deprecation") // threadId() needs Java 19.
  public static ThreadContext current() {
    Thread thread = Thread.currentThread();
    int slot = (int) thread.getId() & (CACHE_SLOTS - 1);
    WeakReference<ThreadContext> cached = cache[slot];
    ThreadContext context = cached == null ? null : cached.get();
    if (context == null || context.thread != thread) {
      context = own();
      cache[slot] = context.self;
    }
    return context;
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
  static boolean isAbsent() {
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
        && isIdle()
        && calls.httpAddress == null
        && jdbc.announcedReceiver == null
        && jdbc.nextOpening == null) {
      self.clear();
      contexts.remove();
    }
  }

  /** Whether it holds nothing, and works for nobody who does. */
  boolean isIdle() {
    return (work == null || work.isOver()) && holder.isIdle();
  }

  /** Between two tasks no call is running, even if the stack overflowed in the exit of one. */
  public void leaveAllCalls() {
    excused = false;
    inLoader = false;
    activeCategory = null;
    jdbc.inDriver = false;
    jdbc.inPool = false;
    jdbc.enlisting = false;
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
    Arrays.fill(cache, null);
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
    if (call == null) {
      return null;
    }
    Rule outer = activeCategory;
    Hook.Exit exit =
        (result, failure) -> {
          activeCategory = outer;
          call.finish(holder, outer == null);
        };
    activeCategory = call.category();
    return exit;
  }
}
