package dev.txhound.instrument.integration.mysql;

import dev.txhound.support.reflect.FieldReader;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Connector/J with a list of hosts: failover, {@code loadbalance:} and {@code replication:}. A
 * switch has a connection to each host, and passes every call on to one of them. To the application
 * and to a pool they are one connection, so the switch is their engine.
 */
final class MultiHost {
  private static final FieldReader OUTERMOST_SWITCH = new FieldReader("realProxy");
  private static final FieldReader CURRENT = new FieldReader("currentConnection");

  private MultiHost() {}

  /** The connection itself if it has none. */
  static Object switchOf(Connection connection) {
    return Objects.requireNonNullElse(OUTERMOST_SWITCH.read(connection), connection);
  }

  /** Null while no host is up. */
  static @Nullable Connection activeIn(Object engine) {
    if (engine instanceof Connection) {
      return (Connection) engine;
    }
    Object current = CURRENT.read(engine);
    // Replication switches between two balancers.
    if (current != null && Proxy.isProxyClass(current.getClass())) {
      current = CURRENT.read(Proxy.getInvocationHandler(current));
    }
    return current instanceof Connection ? (Connection) current : null;
  }
}
