package dev.txhound.it;

import static dev.txhound.it.support.Run.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.druid.pool.DruidDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import net.bytebuddy.ByteBuddy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * A pool's subclass is that pool, also in a package of wrappers, as in Druid's starter for Spring
 * Boot.
 */
class PoolSubclassesIT {
  @AutoClose private final Remote remote = new Remote();

  @Test
  void aCallBeforeTheFirstStatementIsFound() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  DruidDataSource pool =
                      new ByteBuddy()
                          .subclass(DruidDataSource.class)
                          .name("com.alibaba.druid.spring.boot.Starter")
                          .make()
                          .load(DruidDataSource.class.getClassLoader())
                          .getLoaded()
                          .getConstructor()
                          .newInstance();
                  pool.setUrl(Db.Kind.H2.url());
                  pool.setMaxActive(7);
                  try (Connection connection = pool.getConnection()) {
                    connection.setAutoCommit(false);
                    Steps.get(url);
                    connection.commit();
                  }
                  Steps.get(url);
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isEqualTo(1);
    assertThat(run.rows("pools").get(0).get("size").asInt()).isEqualTo(7);
  }
}
