package dev.txhound.instrument.integration.hikari;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.JdbcProbes;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.pool.KnownPools;
import dev.txhound.instrument.probe.jdbc.pool.LogicalConnection;
import dev.txhound.instrument.probe.jdbc.pool.PoolProbe;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldPath;
import java.sql.Connection;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * HikariCP's borrows and returns. Being the commonest pool, it gets hooks that spare looking into
 * every handle.
 */
@NullMarked
public final class HikariProbe {
  private static final String PACKAGE = "com.zaxxer.hikari.";

  private static final FieldPath DATA_SOURCE = new FieldPath("hikariPool.config");

  private final Connections connections;
  private final KnownPools known;
  private final PoolProbe pools;

  /** Keyed by the connection as the pool got it, wrapped or not. */
  private final WeakIdentityMap<Optional<PhysicalConnection>> pooled = new WeakIdentityMap<>();

  HikariProbe(JdbcProbes jdbc) {
    this.known = jdbc.pools;
    this.connections = jdbc.connections;
    this.pools = jdbc.borrows;
  }

  void declare(Hooks hooks) {
    hooks.add(in(PACKAGE + "pool.PoolBase", "setupConnection(").passing(argument(0)), this::setUp);
    Guard borrows =
        new Guard() {
          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object connection, @Nullable Object entry)
              throws IllegalAccessException {
            return borrowed(thread, connection, entry);
          }
        };
    Guard returns =
        new Guard() {
          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object connection, @Nullable Object none)
              throws IllegalAccessException {
            return entersPool(thread, connection);
          }
        };
    hooks.addFrequent(
        in(PACKAGE + "pool.PoolEntry", "createProxyConnection(")
            .passing(field("connection"), Operand.THIS),
        borrows,
        false);
    hooks.addFrequent(
        in(PACKAGE + "pool.ProxyConnection", "close(").passing(field("delegate")), returns, false);
  }

  /** A logical connection may borrow its first part while it is set up. */
  private Hook.@Nullable Exit setUp(
      ThreadContext thread, @Nullable Object connection, @Nullable Object none)
      throws IllegalAccessException {
    Hook.Exit exit = entersPool(thread, connection);
    LogicalConnection logical = pools.logical.of(connection);
    return logical == null ? exit : (result, failure) -> logical.giveBack(pools);
  }

  private Hook.@Nullable Exit entersPool(ThreadContext thread, @Nullable Object connection)
      throws IllegalAccessException {
    PhysicalConnection physical = physical(thread, connection);
    if (physical != null) {
      return pools.giveBack(physical);
    }
    LogicalConnection logical = pools.logical.of(connection);
    return logical == null ? null : logical.giveBack(pools);
  }

  private Hook.@Nullable Exit borrowed(
      ThreadContext thread, @Nullable Object connection, @Nullable Object entry)
      throws IllegalAccessException {
    PhysicalConnection physical = physical(thread, connection);
    if (physical != null) {
      if (physical.pool == null) {
        Object source = DATA_SOURCE.read(entry);
        physical.pool = source == null ? null : known.of(source);
      }
      thread.jdbc.borrow().lend(physical, physical.pool);
    } else {
      LogicalConnection logical = pools.logical.of(connection);
      if (logical != null) {
        logical.lend(thread);
      }
    }
    return null;
  }

  private @Nullable PhysicalConnection physical(ThreadContext thread, @Nullable Object connection)
      throws IllegalAccessException {
    PhysicalConnection last = thread.jdbc.borrow().lastLent();
    if (last != null && last.isDriversOwn(connection)) {
      return last;
    }
    Optional<PhysicalConnection> physical = pooled.get(connection);
    if (physical == null && connection instanceof Connection) {
      physical = Optional.ofNullable(connections.beneath(thread, (Connection) connection));
      pooled.put(connection, physical);
    }
    return physical == null ? null : physical.orElse(null);
  }
}
