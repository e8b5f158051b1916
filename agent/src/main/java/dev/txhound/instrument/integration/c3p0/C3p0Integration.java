package dev.txhound.instrument.integration.c3p0;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** c3p0. */
@NullMarked
public final class C3p0Integration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("c3p0", "com.mchange:c3p0").at("0.9.5.5", "0.15.1");
  }

  @Override
  public void describe(Library library) {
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
