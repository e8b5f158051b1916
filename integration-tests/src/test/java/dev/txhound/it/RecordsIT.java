package dev.txhound.it;

import static dev.txhound.it.support.Db.backends;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.inBackground;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;

/** Hold times, long transactions and cancellations. Times are checked from below only. */
@ShortClassPath
class RecordsIT {
  @Test
  void eachSiteHasItsOutcomesAndTimes() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  HikariDataSource pool = Db.Kind.POSTGRESQL.pool(true);
                  for (int i = 0; i < 6; i++) {
                    try (Connection c = pool.getConnection()) {
                      c.setAutoCommit(false);
                      sql(c, "SELECT pg_sleep(0.05)");
                      Thread.sleep(i == 0 ? 500 : 20);
                      if (i == 1) {
                        c.rollback();
                      } else if (i == 2) {
                        refused(() -> sql(c, "SELECT 1 / 0"));
                        c.commit();
                      } else if (i != 3) {
                        c.commit();
                      }
                    }
                  }
                });
    assertThat(run.rows("transactions")).hasSize(1);
    JsonNode site = run.rows("transactions").get(0);
    assertThat(List.of("count", "commits", "rollbacks"))
        .extracting(name -> site.get(name).asInt())
        .containsExactly(6, 3, 3);
    assertThat(site.get("dbMillis").asDouble())
        .isBetween(300.0, site.at("/holdMillis/total").asDouble() - 600);
    assertThat(site.at("/holdMillis/max").asDouble()).isGreaterThanOrEqualTo(550);
    assertThat(site.at("/holdMillis/p50").asDouble())
        .isBetween(68.0, site.at("/holdMillis/max").asDouble());
    assertThat(site.get("ioMillis").asDouble()).isZero();
  }

  @Test
  @Tag("jdk")
  void aLongTransactionSaysWhatItsThreadIsDoing() throws Exception {
    Run run =
        Jvm.withAgent("long=1s")
            .run(
                () -> {
                  try (Connection c = postgres()) {
                    // Longer, but under auto-commit or between transactions.
                    sql(c, "SELECT pg_sleep(1.3)");
                    c.setAutoCommit(false);
                    slowQuery(c);
                    dawdle(c);
                  }
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(LONG + " in slowQuery", LONG + " in dawdle");
    assertThat(run.err)
        .contains(
            "waiting for the database at " + RecordsIT.class.getName() + ".slowQuery(",
            "sleeping or waiting at " + RecordsIT.class.getName() + ".dawdle(");
  }

  private static void slowQuery(Connection c) throws SQLException {
    c.createStatement().execute("SELECT pg_sleep(2.5)");
    c.commit();
  }

  private static void dawdle(Connection c) throws Exception {
    c.createStatement().execute("SELECT 1");
    Thread.sleep(2500);
    c.commit();
  }

  @Test
  void aLongTransactionBetweenTwoInspectionsIsCountedToo() throws Exception {
    Run run =
        Jvm.withAgent("long=5ms")
            .run(
                () -> {
                  try (Connection c = postgres()) {
                    for (int i = 0; i < 30; i++) {
                      inTransaction(c, () -> Thread.sleep(10));
                    }
                  }
                });
    assertThat(run.onlyFinding(LONG).get("count").asInt()).isEqualTo(30);
  }

  @Test
  void cancellationsOnPostgresHaveTheirCause() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = postgres();
                      Statement s = c.createStatement()) {
                    s.setQueryTimeout(60);
                    stopped(s, "SELECT pg_sleep(60) AS by_cancel", s::cancel);
                    stopped(
                        s,
                        "SELECT pg_sleep(60) AS by_vendor_api",
                        c.unwrap(PGConnection.class)::cancelQuery);
                    stopped(
                        s,
                        "SELECT pg_sleep(60) AS by_admin",
                        () ->
                            backends(
                                "CASE WHEN wait_event = 'PgSleep' AND application_name = current_setting('application_name') THEN pg_cancel_backend(pid) END"));
                    s.setQueryTimeout(1);
                    refused(() -> s.execute("SELECT pg_sleep(60) AS by_timeout"));
                    s.cancel();
                    refused(() -> s.execute("SELECT 1 / 0"));
                  }
                });
    assertThat(causes(run))
        .containsExactlyInAnyOrder(
            "application: SELECT pg_sleep(?) AS by_cancel",
            "application: SELECT pg_sleep(?) AS by_vendor_api",
            "server: SELECT pg_sleep(?) AS by_admin",
            "query-timeout: SELECT pg_sleep(?) AS by_timeout");
  }

  private static void stopped(Statement statement, String sql, Scenario stop) throws Exception {
    Future<Void> stopper =
        inBackground(
            () -> {
              await(() -> backends("wait_event = 'PgSleep'") > 0);
              stop.run();
            });
    refused(() -> statement.execute(sql));
    stopper.get();
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "HSQLDB"})
  void cancellationsOnOtherDriversHaveTheirCause(Db.Kind kind) throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = kind.connect();
                      Statement s = c.createStatement()) {
                    for (int id = 0; id < 200; id++) {
                      s.execute("INSERT INTO orders VALUES (" + id + ", 'new')");
                    }
                    String endless =
                        "SELECT max(a.id + b.id) FROM orders a, orders b, orders c, orders d, orders e";
                    Future<Void> query = inBackground(() -> refused(() -> s.execute(endless)));
                    await(
                        () -> {
                          s.cancel();
                          return query.isDone();
                        });
                    query.get();
                    try (Connection other = kind.connect();
                        Statement timed = other.createStatement()) {
                      timed.setQueryTimeout(1);
                      refused(() -> timed.execute(endless));
                    }
                  }
                });
    assertThat(run.rows("cancellations"))
        .extracting(row -> row.get("cause").asText())
        .containsExactlyInAnyOrder("application", "query-timeout");
  }

  private static List<String> causes(Run run) throws Exception {
    return run.rows("cancellations").stream()
        .map(row -> row.get("cause").asText() + ": " + row.get("sql").asText())
        .collect(toList());
  }
}
