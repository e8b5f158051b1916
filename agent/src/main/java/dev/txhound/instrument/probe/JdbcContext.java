package dev.txhound.instrument.probe;

import dev.txhound.watch.track.DeclaredOpener;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What the JDBC probes know about one thread. Typed loosely, as a JVM may lack java.sql. */
public final class JdbcContext {
  /** The connection that was used last, which is the likeliest to be used next. */
  public @Nullable Object recent;

  /** Inside a call into the driver of that connection. */
  public boolean inDriver;

  /** The identity hash of the class of what the application is about to call, or zero. */
  public int announcedReceiver;

  /** What a framework is about to open a transaction for. */
  public @Nullable DeclaredOpener nextOpening;

  /** The identity hash of the manager that will open it, which keeps no application alive. */
  public int nextManager;

  /** Inside a pool's {@code getConnection}. */
  public boolean inPool;

  /** The connection that a pool has handed out last, and whether that was in the running borrow. */
  public @Nullable Object lent;

  public boolean hasLent;

  /** When the running borrow began, and how many hooks the thread had run by then. */
  public long askedNanos;

  public int askedAtHook;

  /** Inside the begin of a global transaction. */
  public boolean beginsGlobal;

  /** Inside the start of an XA branch. */
  public boolean enlisting;

  /** The exit of a call whose line was announced. */
  public final BiFunction<@Nullable Object, @Nullable Throwable, @Nullable Throwable> forgetsLine;

  JdbcContext(ThreadContext thread) {
    forgetsLine =
        new BiFunction<>() {
          @Override
          public @Nullable Throwable apply(@Nullable Object result, @Nullable Throwable failure) {
            thread.work.inAnnouncedCall = false;
            thread.dropIfIdle();
            return null;
          }
        };
  }
}
