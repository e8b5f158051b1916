package dev.txhound.instrument.integration.ironjacamar;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;

/** IronJacamar, which is WildFly's pool. */
public final class IronJacamarIntegration implements Integration {
  static final String JDBC = "org.jboss.jca.adapters.jdbc.";

  @Override
  public void fits(Fit fit) {
    fit.range(
            "IronJacamar",
            "org.jboss.ironjacamar:ironjacamar-jdbc,ironjacamar-core-api,ironjacamar-core-impl")
        .at("1.5.3.Final", "3.0.19.Final");
    fit.reads(
        JDBC + "BaseWrapperManagedConnection",
        "con",
        "inManagedTransaction",
        "jdbcAutoCommit",
        "underlyingAutoCommit");
  }

  @Override
  public void describe(Library library) {
    // Only the adapter for JDBC: the pool beneath it serves brokers too, whose I/O counts.
    library.classes(Role.POOL, JDBC);
  }

  @Override
  public void install(Probes probes) {
    new CommitModeProbe(probes.jdbc().connections).declare(probes.hooks);
    probes
        .jdbc()
        .pools
        .describe(
            JDBC + "WrapperDataSource",
            new PoolLayout("ironjacamar")
                .jndiName("cm.pool.poolName")
                .url("mcf.connectionURL")
                .size("cm.pool.poolConfiguration.maxSize"));
  }
}
