package dev.txhound.integration.druid;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.pool.PoolLayout;

/** Druid. */
public final class DruidIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Druid", "com.alibaba:druid").at("1.2.9", "1.2.28");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
    library.classes(Role.POOL, "com.alibaba.druid.pool.");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .pools
        .describe(
            "com.alibaba.druid.pool.DruidDataSource",
            new PoolLayout("druid")
                .url("jdbcUrl")
                .size("maxActive")
                .inUse("activeCount")
                .waiting("notEmptyWaitThreadCount"));
  }
}
