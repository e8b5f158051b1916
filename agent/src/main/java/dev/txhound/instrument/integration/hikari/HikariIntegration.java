package dev.txhound.instrument.integration.hikari;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** HikariCP. */
@NullMarked
public final class HikariIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("HikariCP", "com.zaxxer:HikariCP").at("4.0.3", "7.1.0");
    fit.reads("com.zaxxer.hikari.pool.PoolEntry", "hikariPool.config");
  }

  @Override
  public void describe(Library library) {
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
