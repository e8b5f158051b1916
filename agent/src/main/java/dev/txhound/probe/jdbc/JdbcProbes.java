package dev.txhound.probe.jdbc;

import dev.txhound.probe.Hooks;
import dev.txhound.rules.Cancellations;
import dev.txhound.rules.Excuses;
import dev.txhound.stack.Origins;
import dev.txhound.track.Tracker;

/** Declares every probe of this package. */
public final class JdbcProbes {
  private JdbcProbes() {}

  public static void declare(
      Hooks hooks, Tracker tracker, Origins origins, Excuses excuses, Cancellations cancellations) {
    Connections connections = new Connections(tracker, origins);
    DriverCalls calls = new DriverCalls(excuses, cancellations);
    CallingLineProbe.declare(hooks);
    new ConnectionProbe(connections, calls).declare(hooks);
    new StatementProbe(connections, calls).declare(hooks);
    PostgresProbe.declare(hooks, connections, calls);
    HikariProbe.declare(hooks, connections);
  }
}
