package dev.txhound.integration.c3p0;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.pool.PoolLayout;

/** c3p0. */
public final class C3p0Integration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("0.11.2");
    library.is(Role.POOL);
    library.classes(Role.CONNECTOR, "com.mchange.v2.c3p0.DriverManagerDataSource");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .pools
        .describe(
            "com.mchange.v2.c3p0.impl.AbstractPoolBackedDataSource",
            new PoolLayout("c3p0")
                .url("connectionPoolDataSource.nestedDataSource.jdbcUrl")
                .size("connectionPoolDataSource.maxPoolSize")
                .inUse("poolManager.getPool().getNumBusyConnections()")
                .waiting("poolManager.getPool().getNumThreadsAwaitingCheckout()"));
  }
}
