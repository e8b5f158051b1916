package dev.txhound.it.starvation;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The report calls a connection lost only if it was still out at the end. */
@ShortClassPath
class NeverGivenBackIT {
  private static final int CONNECTIONS = 4;

  /** What becomes of the idle connections just before the JVM ends. */
  enum Ending {
    GIVEN_BACK,
    KEPT,
    CLOSED_WITH_THE_POOL
  }

  @ParameterizedTest
  @EnumSource(Ending.class)
  void idleConnections(Ending ending) throws Exception {
    Run run =
        Jvm.withAgent("long=300ms")
            .run(
                () -> {
                  HikariDataSource pool = new HikariDataSource();
                  pool.setJdbcUrl(Db.Kind.POSTGRESQL.url());
                  List<Connection> idle = new ArrayList<>();
                  for (int i = 0; i < CONNECTIONS; i++) {
                    idle.add(pool.getConnection());
                  }
                  Steps.await(() -> Steps.isLogged("\"count\":" + CONNECTIONS + "}]"));
                  if (ending == Ending.CLOSED_WITH_THE_POOL) {
                    pool.close();
                  }
                  for (Connection connection :
                      ending == Ending.GIVEN_BACK ? idle : List.<Connection>of()) {
                    connection.close();
                  }
                });
    String report = Run.txhound("report", run.logs().toString());
    assertThat(report).contains(Run.HELD);
    assertThat(report.contains(CONNECTIONS + " connections that never came back"))
        .as(report)
        .isEqualTo(ending != Ending.GIVEN_BACK);
  }
}
