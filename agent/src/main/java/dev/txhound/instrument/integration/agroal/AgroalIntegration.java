package dev.txhound.instrument.integration.agroal;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Agroal. */
@NullMarked
public final class AgroalIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Agroal", "io.agroal:agroal-api,agroal-pool").at("1.16", "3.2.1");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
    library.classes(Role.POOL, "io.agroal.pool.");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .pools
        .describe(
            "io.agroal.pool.DataSource",
            new PoolLayout("agroal")
                .url(
                    "configuration.connectionPoolConfiguration().connectionFactoryConfiguration().jdbcUrl()")
                .size("configuration.connectionPoolConfiguration().maxSize()")
                .inUse("connectionPool.allConnections.state=CHECKED_OUT")
                .waiting("connectionPool.awaitingCount()"));
  }
}
