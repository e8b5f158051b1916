package dev.txhound.integration.dbcp;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.pool.PoolLayout;

/** Apache DBCP, and Tomcat's copy of it. */
public final class DbcpIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("2.14.0");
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
