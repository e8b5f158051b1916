package dev.txhound.integration.hikari;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.pool.PoolLayout;

/** HikariCP. */
public final class HikariIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("7.1.0");
    library.is(Role.POOL);
    library.is(Role.SELF_REPORTING_POOL);
    library.classes(Role.CONNECTOR, "com.zaxxer.hikari.util.DriverDataSource");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .pools
        .describe(
            "com.zaxxer.hikari.HikariDataSource",
            new PoolLayout("hikari")
                .name("poolName")
                .url("jdbcUrl")
                .size("maxPoolSize")
                .inUse("pool.getActiveConnections()")
                .waiting("pool.getThreadsAwaitingConnection()")
                .fromScheduledTask("callable.task.this$0.config"));
    new HikariProbe(probes.jdbc()).declare(probes.hooks);
  }
}
