package dev.txhound.instrument.integration.shardingsphere;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.pool.LogicalConnection;
import dev.txhound.instrument.probe.jdbc.pool.LogicalConnections;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.watch.verdict.SecondConnections;
import java.sql.Connection;
import org.jspecify.annotations.NullMarked;

/** ShardingSphere's JDBC driver, whose one connection borrows another for each shard it touches. */
@NullMarked
public final class ShardingSphereIntegration implements Integration {
  private static final String DRIVER = "org.apache.shardingsphere.driver.";
  private static final String CONNECTIONS = DRIVER + "jdbc.core.connection.";

  @Override
  public void fits(Fit fit) {
    String group = "org.apache.shardingsphere:shardingsphere-";
    fit.range("ShardingSphere-JDBC")
        .in(group + "jdbc-core,shardingsphere-infra-common,shardingsphere-mode-core")
        .at("5.1.2", "5.3.2", "5.4.0")
        .in(group + "jdbc,shardingsphere-infra-common,shardingsphere-mode-core")
        .at("5.5.3")
        .before("5.4.0", ".ConnectionManager", ".connectionManager")
        .since("5.4.0", "atabaseConnectionManager");
    fit.reads(
        CONNECTIONS + "ShardingSphereConnection", "connectionManager", "databaseConnectionManager");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.WRAPPER, DRIVER);
    // After DDL, it borrows connections to read the new schema and to store it.
    library.classes(
        Role.TOOL, "org.apache.shardingsphere.infra.metadata.", "org.apache.shardingsphere.mode.");
  }

  @Override
  public void install(Probes probes) {
    LogicalConnections known = probes.jdbc().borrows.logical;
    // The first of each pair of names is that of earlier versions.
    known.describe(
        CONNECTIONS + "ShardingSphereConnection", "connectionManager", "databaseConnectionManager");
    for (String name : new String[] {"ConnectionManager", "DriverDatabaseConnectionManager"}) {
      probes.hooks.add(
          HookPoint.in(CONNECTIONS + name, "createConnection(").findingNoViolation(),
          (thread, manager, none) -> {
            if (manager == null) {
              return null;
            }
            LogicalConnection logical = known.keptBy(manager);
            SecondConnections.borrowFor(logical);
            return (shard, failure) -> {
              SecondConnections.borrowFor(null);
              PhysicalConnection physical =
                  shard instanceof Connection
                      ? probes.jdbc().connections.beneath(thread, (Connection) shard)
                      : null;
              if (physical != null) {
                logical.add(physical);
              }
            };
          });
    }
  }
}
