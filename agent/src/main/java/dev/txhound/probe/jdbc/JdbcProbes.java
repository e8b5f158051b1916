package dev.txhound.probe.jdbc;

import dev.txhound.probe.Hooks;
import dev.txhound.rules.Rules;
import dev.txhound.stack.Origins;
import dev.txhound.track.Tracker;

/** Declares every probe of this package. */
public final class JdbcProbes {
  private JdbcProbes() {}

  public static void declare(Hooks hooks, Tracker tracker, Origins origins, Rules rules) {
    Connections connections = new Connections(tracker, origins);
    DriverCalls calls = new DriverCalls(rules);
    PoolProbe pools = new PoolProbe(connections, rules);
    rules.zombies.watch(connections::running);
    CallingLineProbe.declare(hooks);
    pools.declare(hooks);
    new HikariProbe(connections, pools).declare(hooks);
    new ConnectionProbe(connections, calls).declare(hooks);
    new StatementProbe(connections, calls).declare(hooks);
    PostgresProbe.declare(hooks, connections, calls);
    SessionInViewProbe.declare(hooks);
    RequestEndProbe.declare(hooks, rules.overseer);
  }
}
