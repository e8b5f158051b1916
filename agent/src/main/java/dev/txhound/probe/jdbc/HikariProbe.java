package dev.txhound.probe.jdbc;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;
import static dev.txhound.weave.Operand.field;

import dev.txhound.probe.Hooks;

/** HikariCP: when a connection is in the pool, and when it is borrowed. */
final class HikariProbe {
  private static final String POOL = "com.zaxxer.hikari.pool.";

  private HikariProbe() {}

  static void declare(Hooks hooks, Connections connections) {
    Leases leases = new Leases(connections);
    hooks.add(in(POOL + "PoolBase", "setupConnection(").passing(argument(0)), leases::entersPool);
    hooks.add(
        in(POOL + "PoolEntry", "createProxyConnection(").passing(field("connection")),
        leases::borrowed);
    // On entry: by the time that this returns, another thread may have borrowed the connection.
    hooks.add(
        in(POOL + "ProxyConnection", "close(").passing(field("delegate")), leases::entersPool);
  }
}
