package dev.txhound.probe;

import java.util.List;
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

  /** Collects the connections that a call passes through, while a wrapper is looked through. */
  public @Nullable List<Object> visited;

  JdbcContext() {}
}
