package dev.txhound.probe;

import dev.txhound.config.Rule;
import dev.txhound.track.Transaction;
import dev.txhound.track.Worker;
import org.jspecify.annotations.Nullable;

/** What the hooks know about one thread. Between calls it holds none of the host's objects. */
public final class ThreadContext {
  private static final ThreadLocal<@Nullable ThreadContext> CURRENT = new ThreadLocal<>();

  public final Worker worker = new Worker(Thread.currentThread());
  boolean inAgent;

  /** Inside a call whose I/O is never reported: into a driver, or to System.out. */
  public boolean excused;

  /** The rule of the I/O call that is running. */
  public @Nullable Rule activeRule;

  /** The host and port of the socket address that is being resolved. */
  public @Nullable String resolvingHost;

  public int resolvingPort;

  /** Belongs to the JDBC probes. */
  public final JdbcContext jdbc = new JdbcContext();

  private ThreadContext() {}

  static ThreadContext current() {
    ThreadContext context = CURRENT.get();
    if (context == null) {
      context = new ThreadContext();
      CURRENT.set(context);
    }
    return context;
  }

  /** Switches the calling thread's hooks off or on, and returns whether they were off. */
  public static boolean mute(boolean muted) {
    ThreadContext context = current();
    boolean before = context.inAgent;
    context.inAgent = muted;
    return before;
  }

  /** The transaction in which this thread's I/O would be a finding. */
  public @Nullable Transaction exposedTransaction() {
    return excused ? null : worker.current();
  }
}
