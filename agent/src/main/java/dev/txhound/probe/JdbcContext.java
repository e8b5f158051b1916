package dev.txhound.probe;

import org.jspecify.annotations.Nullable;

/** What the JDBC probes know about one thread. Typed loosely, as a JVM may lack java.sql. */
public final class JdbcContext {
  /** The connection whose driver is being called. */
  public @Nullable Object active;

  /** The connection that was used last, which is the likeliest to be used next. */
  public @Nullable Object recent;

  /** The object that the application is about to call, and from which line. */
  public @Nullable Object announcedReceiver;

  public @Nullable String announcedLine;

  /** Inside a pool's {@code getConnection}. */
  public boolean inPool;

  /** The connection that a pool has just handed out. */
  public @Nullable Object lent;

  /** Inside the start of an XA branch. */
  public boolean enlisting;

  JdbcContext() {}
}
