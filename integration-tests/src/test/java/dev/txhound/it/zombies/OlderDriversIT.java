package dev.txhound.it.zombies;

import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.OtherVersions;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each generation of MySQL's and MariaDB's drivers has its own way to a second connection. */
@Tag("services")
class OlderDriversIT {
  private static final String SLEEP =
      "SELECT count(*) FROM (SELECT 1 AS n UNION SELECT 2) AS two WHERE sleep(%s * n) = 0";

  @ParameterizedTest
  @CsvSource({
    "org.mariadb.jdbc:mariadb-java-client:2.7.5, mariadb:",
    "org.mariadb.jdbc:mariadb-java-client:2.7.5, mariadb:sequential:",
    "org.mariadb.jdbc:mariadb-java-client:3.0.4, mariadb:",
    "org.mariadb.jdbc:mariadb-java-client:3.3.7, mariadb:sequential:",
    "org.mariadb.jdbc:mariadb-java-client:4.0.0, mariadb:",
    "mysql:mysql-connector-java:5.1.49, mysql:",
    "mysql:mysql-connector-java:5.1.49, mysql:loadbalance:",
    "mysql:mysql-connector-java:8.0.29, mysql:"
  })
  void aQueryIsStoppedAndNoOther(String driver, String scheme) throws Exception {
    String url =
        "jdbc:"
            + scheme
            + "//"
            + LOOPBACK
            + ":"
            + Services.mariadb()
            + "/shop?user=root&useSSL=false";
    Run run =
        Jvm.withAgent("zombies=cancel")
            .classPath(OtherVersions.classPathWith(driver, scheme.split(":", -1)[0]))
            .run(
                () -> {
                  Connection own = DriverManager.getConnection(url);
                  Connection other = DriverManager.getConnection(url);
                  assertThat(own.getMetaData().getDriverVersion())
                      .contains(driver.substring(driver.lastIndexOf(':') + 1));
                  Thread caller = Thread.currentThread();
                  String running =
                      "SELECT count(*) FROM information_schema.processlist WHERE state = 'User sleep' AND id = "
                          + number(own, "SELECT connection_id()");
                  Future<Void> bystander =
                      Steps.inBackground(
                          () -> {
                            Steps.await(() -> number(other, running) == 1);
                            caller.interrupt();
                            assertThat(number(other, String.format(SLEEP, "0.2"))).isEqualTo(2);
                          });
                  Db.refused(() -> sql(own, String.format(SLEEP, "10")));
                  assertThat(Thread.interrupted()).isTrue();
                  bystander.get();
                  assertThat(number(own, "SELECT 7")).isEqualTo(7);
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("interrupt", 1));
    assertThat(run.rows("incomplete")).isEmpty();
  }

  private static int number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getInt(1);
    }
  }
}
