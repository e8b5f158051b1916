package dev.txhound.instrument.probe.jdbc;

import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.jdbc.call.CallingLineProbe;
import dev.txhound.instrument.probe.jdbc.call.ConnectionProbe;
import dev.txhound.instrument.probe.jdbc.call.StatementProbe;
import dev.txhound.instrument.probe.jdbc.call.StatementRun;
import dev.txhound.instrument.probe.jdbc.call.StreamProbe;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.pool.KnownPools;
import dev.txhound.instrument.probe.jdbc.pool.PoolProbe;
import dev.txhound.instrument.probe.jdbc.pool.RunningPools;
import java.util.Collection;
import org.jspecify.annotations.NullMarked;

/** The probes of JDBC, and what an integration of a driver or a pool adds to. */
@NullMarked
public final class JdbcProbes {
  public final Connections connections;
  public final KnownPools pools;
  public final PoolProbe borrows;
  public final StatementRun statements;
  private final Rules rules;

  public JdbcProbes(Hooks hooks, Rules rules) {
    this.rules = rules;
    connections = new Connections(rules.tracker, rules.stacks.origins());
    pools = new KnownPools(rules.tracker.pools, rules.stacks.origins().libraries);
    borrows = new PoolProbe(connections, pools, rules);
    statements = new StatementRun(connections, rules);
    rules.zombies.watch(connections::running);
    hooks.expectSubtypesOf(
        "java.sql.Connection",
        "java.sql.Driver",
        "java.sql.Statement",
        "javax.sql.DataSource",
        "javax.transaction.xa.XAResource");
    CallingLineProbe.declare(hooks);
    StreamProbe.declare(hooks);
    borrows.declare(hooks);
    new ConnectionProbe(connections, statements, rules).declare(hooks);
    new StatementProbe(connections, statements).declare(hooks);
  }

  /** Looks for what a running program already has. */
  public void catchUp(Collection<Thread> threads, Class<?>[] loaded) {
    RunningPools.find(
        threads, loaded, pools, rules.neverReported, rules.stacks.origins().libraries);
  }
}
