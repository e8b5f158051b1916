package dev.txhound.instrument.integration.mybatis;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** MyBatis's own pool. */
@NullMarked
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
