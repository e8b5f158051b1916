package dev.txhound.probe.jdbc;

import dev.txhound.probe.Hooks;
import dev.txhound.probe.Rules;
import dev.txhound.probe.jdbc.call.CallingLineProbe;
import dev.txhound.probe.jdbc.call.ConnectionProbe;
import dev.txhound.probe.jdbc.call.StatementProbe;
import dev.txhound.probe.jdbc.connection.Connections;
import dev.txhound.probe.jdbc.pool.KnownPools;
import dev.txhound.probe.jdbc.pool.PoolProbe;
import dev.txhound.probe.jdbc.pool.RunningPools;
import dev.txhound.stack.Origins;
import dev.txhound.track.Tracker;
import java.util.Collection;

/** Declares every probe of this package. */
public final class JdbcProbes {
  private final KnownPools known;
  private final Rules rules;

  public JdbcProbes(Tracker tracker, Rules rules) {
    this.known = new KnownPools(tracker.pools);
    this.rules = rules;
  }

  /** Looks for what a running program already has. */
  public void catchUp(Collection<Thread> threads, Class<?>[] loaded) {
    RunningPools.find(threads, loaded, known, rules.neverReported);
  }

  public void declare(Hooks hooks, Tracker tracker, Origins origins) {
    Connections connections = new Connections(tracker, origins);

    PoolProbe pools = new PoolProbe(connections, known, rules);
    rules.zombies.watch(connections::running);
    CallingLineProbe.declare(hooks);
    new SpringOpeningProbe().declare(hooks);
    pools.declare(hooks);
    new HikariProbe(connections, known, pools).declare(hooks);
    new ConnectionProbe(connections, rules).declare(hooks);
    new StatementProbe(connections, rules).declare(hooks);
    PostgresProbe.declare(hooks, connections, rules);
    SessionInViewProbe.declare(hooks);
    RequestEndProbe.declare(hooks, rules.holdInspector);
  }
}
