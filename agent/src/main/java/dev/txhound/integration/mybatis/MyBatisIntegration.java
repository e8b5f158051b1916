package dev.txhound.integration.mybatis;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.pool.PoolLayout;

/** MyBatis's own pool. */
public final class MyBatisIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("MyBatis", "org.mybatis:mybatis").at("3.5.9", "3.6.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.POOL);
  }

  @Override
  public void install(Probes probes) {
    PoolLayout layout =
        new PoolLayout("mybatis")
            .url("dataSource.url")
            .size("poolMaximumActiveConnections")
            .inUse("state.activeConnections.size()");
    probes.jdbc().pools.describe("org.apache.ibatis.datasource.pooled.PooledDataSource", layout);
  }
}
