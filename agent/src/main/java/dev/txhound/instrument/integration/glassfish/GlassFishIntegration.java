package dev.txhound.instrument.integration.glassfish;

import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.pool.PoolLayout;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** GlassFish and Payara. */
@NullMarked
public final class GlassFishIntegration implements Integration {
  private static final FieldPath MANAGER = new FieldPath("cm");
  private static final FieldPath POOL_KEY = new FieldPath("poolInfo");
  private static final FieldPath POOLS = new FieldPath("poolTable");

  @Override
  public void fits(Fit fit) {
    fit.range("Payara", "fish.payara.extras:payara-micro").at("5.2022.2", "7.2026.11");
    fit.reads("com.sun.gjc.spi.base.AbstractDataSource", "cm");
    fit.reads("com.sun.enterprise.connectors.ConnectionManagerImpl", "poolInfo");
    fit.reads(
        "com.sun.enterprise.connectors.ConnectorRuntime",
        "getRuntime().getPoolManager().poolTable");
    fit.texts("__EJB31_Generated__");
  }

  @Override
  public void describe(Library library) {
    library.proxies("(.*?)__EJB31_Generated__(.+?)__Intf__.*", "$1$2");
    // Only the adapter for JDBC: the pool beneath it serves brokers too, whose I/O counts.
    library.classes(Role.POOL, "com.sun.gjc.");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .pools
        .describe(
            "com.sun.gjc.spi.base.AbstractDataSource",
            new PoolLayout("glassfish")
                .sharedAt(
                    GlassFishIntegration::poolOf, "com.sun.enterprise.resource.pool.ConnectionPool")
                .jndiName("poolInfo.name")
                .size("maxPoolSize"));
  }

  /** Each look-up makes a new data source, which knows its pool only by a key. */
  private static @Nullable Object poolOf(Object dataSource) throws ReflectiveOperationException {
    Object manager = MANAGER.read(dataSource);
    Object key = POOL_KEY.read(manager);
    if (manager == null || key == null) {
      return null;
    }
    Object runtime =
        Class.forName(
                "com.sun.enterprise.connectors.ConnectorRuntime",
                false,
                manager.getClass().getClassLoader())
            .getMethod("getRuntime")
            .invoke(null);
    Object pools = POOLS.read(get(runtime, "getPoolManager"));
    return pools instanceof Map ? ((Map<?, ?>) pools).get(key) : null;
  }
}
