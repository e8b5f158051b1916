package dev.txhound.it.libraries;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.HOLDING;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import java.sql.Connection;
import javax.sql.DataSource;
import org.apache.ibatis.datasource.pooled.PooledDataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** MyBatis's own pool. */
class MyBatisIT {
  @AutoClose private final Remote remote = new Remote();

  @Test
  void itIsAPoolFromItsFirstBorrowAndHasASize() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  PooledDataSource pool =
                      new PooledDataSource("org.h2.Driver", Db.Kind.H2.url(), "", "");
                  pool.setPoolMaximumActiveConnections(7);
                  callsWhileBorrowed(pool, url);
                  callsAfterTheReturn(pool, url);
                });
    assertThat(run.verdictsByOpener()).containsExactly(HOLDING + " since callsWhileBorrowed");
    assertThat(run.rows("pools"))
        .extracting(pool -> pool.get("name").asText() + " " + pool.get("size"))
        .containsExactly("mybatis-1 7");
    assertThat(run.records("pool").get(0).get("database").asText()).isEqualTo("embedded");
  }

  private static void callsWhileBorrowed(DataSource pool, String url) throws Exception {
    try (Connection c = pool.getConnection()) {
      get(url);
    }
  }

  private static void callsAfterTheReturn(DataSource pool, String url) throws Exception {
    try (Connection c = pool.getConnection()) {
      inTransaction(c, () -> {});
    }
    get(url);
  }
}
