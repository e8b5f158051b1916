package dev.txhound.instrument.integration.druid;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Druid. */
@NullMarked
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
