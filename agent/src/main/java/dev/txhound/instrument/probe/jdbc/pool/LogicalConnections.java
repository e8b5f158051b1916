package dev.txhound.instrument.probe.jdbc.pool;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldReader;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a {@link LogicalConnection} by its keeper, the object that borrows its parts. */
public final class LogicalConnections {
  private final Map<String, List<FieldReader>> keepers = new ConcurrentHashMap<>();
  private final WeakIdentityMap<LogicalConnection> byKeeper = new WeakIdentityMap<>();
  private final WeakIdentityMap<LogicalConnection> byHandle = new WeakIdentityMap<>();

  /** Takes the field with the keeper, by each name that it has had. */
  public void describe(String connectionClass, String... fields) {
    keepers.put(
        connectionClass, Stream.of(fields).map(FieldReader::new).collect(Collectors.toList()));
  }

  public LogicalConnection keptBy(Object keeper) {
    LogicalConnection logical = byKeeper.get(keeper);
    if (logical == null) {
      logical = new LogicalConnection();
      byKeeper.put(keeper, logical);
    }
    return logical;
  }

  /** A pool has handed out this handle. False unless a logical connection is behind it. */
  boolean lend(ThreadContext thread, Connection handle, Connections connections)
      throws IllegalAccessException {
    LogicalConnection logical =
        keepers.isEmpty() ? null : of(connections.within(handle, inside -> of(inside) != null));
    if (logical != null) {
      byHandle.put(handle, logical);
      logical.lend(thread);
    }
    return logical != null;
  }

  /** The handle is being closed. */
  Hook.@Nullable Exit giveBack(Object handle, PoolProbe pools) {
    LogicalConnection logical = byHandle.remove(handle);
    return logical == null ? null : logical.giveBack(pools);
  }

  /** Null for any other kind of connection. */
  public @Nullable LogicalConnection of(@Nullable Object connection) {
    if (connection != null) {
      for (FieldReader field : keepers.getOrDefault(connection.getClass().getName(), List.of())) {
        Object keeper = field.read(connection);
        if (keeper != null) {
          return keptBy(keeper);
        }
      }
    }
    return null;
  }
}
