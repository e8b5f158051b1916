package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MariaDB, MySQL, and PostgreSQL through PgBouncer. */
@Tag("services")
class OtherServersIT {
  @AutoClose private final Remote remote = new Remote();

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql", "pgbouncer"})
  void aCallInATransactionIsFoundAndItsTwinIsClean(String server) throws Exception {
    String database = Services.jdbcUrl(server);
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = Pool.DBCP2.open(database).getConnection()) {
                    inTransaction(c, () -> get(url));
                  }
                  try (Connection c = DriverManager.getConnection(database)) {
                    refused(() -> sql(c, "INSERT INTO orders VALUES (NULL, 'no key')"));
                    get(url);
                    c.setAutoCommit(false);
                    PreparedStatement streamed = c.prepareStatement("SELECT * FROM orders");
                    streamed.setFetchSize(server.equals("mysql") ? Integer.MIN_VALUE : 1);
                    try (ResultSet rows = streamed.executeQuery()) {
                      get(url);
                    }
                    c.commit();
                    get(url);
                  }
                });
    assertThat(run.verdictsByOpener())
        .containsExactlyInAnyOrder(
            NETWORK + " since inTransaction",
            NETWORK + " since aCallInATransactionIsFoundAndItsTwinIsClean");
    assertThat(run.findings()).allMatch(finding -> finding.get("count").asInt() == 1);
  }
}
