package dev.txhound.probe.jdbc;

import dev.txhound.probe.Hook;
import dev.txhound.probe.ThreadContext;
import dev.txhound.probe.WeakIdentityMap;
import java.sql.Connection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hooks of any pool. Their subject is the connection as the pool got it, wrapped or not. */
final class Leases {
  private final Connections connections;
  private final WeakIdentityMap<Optional<Physical>> pooled = new WeakIdentityMap<>();

  Leases(Connections connections) {
    this.connections = connections;
  }

  Hook.@Nullable Exit entersPool(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
    physical(thread, connection).ifPresent(physical -> physical.session.enteredPool());
    return null;
  }

  Hook.@Nullable Exit borrowed(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none) {
    physical(thread, connection).ifPresent(physical -> physical.session.borrowed(thread.worker));
    return null;
  }

  private Optional<Physical> physical(ThreadContext thread, @Nullable Object connection) {
    Optional<Physical> physical = pooled.get(connection);
    if (physical == null && connection instanceof Connection) {
      physical = Optional.ofNullable(connections.beneath(thread, (Connection) connection));
      pooled.put(connection, physical);
    }
    return physical == null ? Optional.empty() : physical;
  }
}
