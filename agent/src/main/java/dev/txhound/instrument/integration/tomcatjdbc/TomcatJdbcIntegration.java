package dev.txhound.instrument.integration.tomcatjdbc;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Tomcat's own pool. */
@NullMarked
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
