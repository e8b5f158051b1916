package dev.txhound.integration.tomcatjdbc;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.pool.PoolLayout;

/** Tomcat's own pool. */
public final class TomcatJdbcIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Tomcat JDBC", "org.apache.tomcat:tomcat-jdbc").at("9.0.63", "11.0.29");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
    library.classes(Role.POOL, "org.apache.tomcat.jdbc.pool.");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().pools.describe("org.apache.tomcat.jdbc.pool.DataSourceProxy", layout("tomcat"));
  }

  /** Also for the pools that are built on it. */
  public static PoolLayout layout(String kind) {
    return new PoolLayout(kind)
        .url("poolProperties.url")
        .size("poolProperties.maxActive")
        .inUse("pool.getActive()")
        .waiting("pool.getWaitCount()");
  }
}
