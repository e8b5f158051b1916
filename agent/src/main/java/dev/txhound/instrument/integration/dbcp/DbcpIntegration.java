package dev.txhound.instrument.integration.dbcp;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Apache DBCP, and Tomcat's copy of it. */
@NullMarked
public final class DbcpIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("DBCP", "org.apache.commons:commons-dbcp2", "org.apache.commons:commons-pool2:2.11.1")
        .at("2.9.0")
        .in("org.apache.commons:commons-dbcp2", "org.apache.commons:commons-pool2:2.13.1")
        .at("2.14.0");
    fit.range("Tomcat's DBCP", "org.apache.tomcat:tomcat-dbcp").at("9.0.63", "11.0.18");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.POOL);
  }

  @Override
  public void install(Probes probes) {
    PoolLayout layout =
        new PoolLayout("dbcp2")
            .url("connectionString|url")
            .size("maxTotal")
            .inUse("connectionPool.getNumActive()")
            .waiting("connectionPool.getNumWaiters()");
    probes.jdbc().pools.describe("org.apache.commons.dbcp2.BasicDataSource", layout);
    probes.jdbc().pools.describe("org.apache.tomcat.dbcp.dbcp2.BasicDataSource", layout);
  }
}
