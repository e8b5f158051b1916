package dev.txhound.it;

import static dev.txhound.it.support.Db.backends;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.support.Steps.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is recorded of pools. Times are checked from below only. */
@ShortClassPath(ShortClassPath.POOLS)
class PoolRecordsIT {
  @AutoClose private final Remote remote = new Remote();

  private static long sum(List<JsonNode> records, String field) {
    return records.stream().mapToLong(record -> record.get(field).asLong()).sum();
  }

  @ParameterizedTest
  @CsvSource({
    "HIKARI, HikariPool-1, 2",
    "TOMCAT, tomcat-1, 100",
    "DBCP2, dbcp2-1, 8",
    "C3P0, c3p0-1, 15",
    "AGROAL, agroal-1, 2",
    "DRUID, druid-1, 8",
    "HOME_MADE, pool-1, 0"
  })
  void eachPoolHasItsSizeAndItsBorrowsThoughNoneHadATransaction(Pool kind, String name, int size)
      throws Exception {
    assumeTrue(Jvm.version() >= kind.oldestJava());
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  DataSource pool = kind.open(System.getenv("DATABASE_URL") + "&password=SECRET");
                  // An unknown pool shows itself by its first return.
                  pool.getConnection().close();
                  for (int i = 0; i < 5; i++) {
                    borrowAndDawdle(pool);
                  }
                });

    List<JsonNode> records = run.records("pool");
    assertThat(records).extracting(record -> record.get("pool").asText()).containsOnly(name);
    JsonNode last = records.get(records.size() - 1);
    assertThat(last.path("size").asInt()).isEqualTo(size);
    assertThat(last.path("database").asText()).matches(size == 0 ? "" : "[\\w.-]+(:\\d+)?");
    assertThat(records)
        .allMatch(
            record -> record.get("maxInUse").asInt() <= 1 && record.get("dryMillis").asInt() == 0);
    List<JsonNode> returns = new ArrayList<>();
    records.forEach(record -> record.get("sites").forEach(returns::add));
    returns.removeIf(site -> !Run.method(site.get("site")).equals("borrowAndDawdle"));
    assertThat(sum(returns, "count")).isEqualTo(5);
    assertThat(sum(returns, "dbNanos"))
        .isBetween(250_000_000L, sum(returns, "heldNanos") - 250_000_000L);
    assertThat(sum(records, "busyNanos")).isGreaterThanOrEqualTo(500_000_000L);
    assertThat(sum(records, "timeouts")).isZero();
    assertThat(run.records("dry")).isEmpty();
    assertThat(run.written()).doesNotContain("SECRET");
  }

  private static void borrowAndDawdle(DataSource pool) throws Exception {
    try (Connection c = pool.getConnection()) {
      sql(c, "SELECT pg_sleep(0.05)");
      Thread.sleep(50);
    }
  }

  @Test
  @Tag("jdk")
  void aDryPoolNamesEachHolderAndWhatItIsDoing() throws Exception {
    String url = remote.http() + "/?600000";
    String heard = remote.count();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  HikariDataSource pool = Db.Kind.POSTGRESQL.pool(true);
                  pool.setConnectionTimeout(2000);
                  pool.getConnection().close();
                  CountDownLatch napping = new CountDownLatch(1);
                  Future<Void> unused = inBackground(() -> pay(pool, url));
                  unused = inBackground(() -> query(pool));
                  unused = inBackground(() -> nap(pool, napping));
                  napping.await();
                  await(() -> read(heard).equals("1") && backends("wait_event = 'PgSleep'") == 1);
                  refused(pool::getConnection);
                  backends(
                      "CASE WHEN wait_event = 'PgSleep' AND application_name = current_setting('application_name') THEN pg_cancel_backend(pid) END");
                });

    JsonNode dry = run.records("dry").get(0);
    assertThat(List.of("size", "inUse", "waiting"))
        .extracting(field -> dry.get(field).asInt())
        .containsExactly(3, 3, 1);
    assertThat(dry.get("holders"))
        .extracting(
            holder ->
                Run.method(holder.get("site"))
                    + " "
                    + holder.get("doing").asText()
                    + " at "
                    + Run.method(holder.get("at")))
        .containsExactlyInAnyOrder(
            "pay io at get", "query database at sql", "nap application at nap");
    assertThat(sum(run.records("pool"), "timeouts")).isEqualTo(1);
    assertThat(sum(run.records("pool"), "borrowNanos")).isGreaterThan(1_900_000_000L);
    assertThat(sum(run.records("pool"), "dryMillis")).isPositive();
    assertThat(run.report().at("/transactions/0/ioMillis").asDouble())
        .as("of a call that never returned")
        .isGreaterThan(1900);
    assertThat(Run.txhound("report", run.logs().toString())).contains("PoolRecordsIT.nap(");
  }

  private static void pay(DataSource pool, String url) throws Exception {
    inTransaction(pool.getConnection(), () -> get(url));
  }

  private static void query(DataSource pool) throws Exception {
    sql(pool.getConnection(), "SELECT pg_sleep(60)");
  }

  private static void nap(DataSource pool, CountDownLatch napping) throws Exception {
    try (Connection c = pool.getConnection()) {
      napping.countDown();
      Thread.sleep(600_000);
    }
  }

  @Test
  void aFindingGetsTheStackOfItsBeginIfTheOpenerHasReturned() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = postgres()) {
                    begin(c);
                    c.commit();
                    for (int i = 0; i < 2; i++) {
                      checkOut(c, url);
                    }
                  }
                });

    List<JsonNode> records = run.records("finding");
    records.addAll(run.records("repeats"));
    assertThat(records)
        .filteredOn(record -> record.has("transactionStack"))
        .singleElement()
        .extracting(record -> record.get("transactionStack").toString())
        .asString()
        .containsPattern("\\.begin\\(.*\\.checkOut\\(");
  }

  private static void begin(Connection c) throws SQLException {
    c.setAutoCommit(false);
    c.createStatement().execute("SELECT 1");
  }

  private static void checkOut(Connection c, String url) throws Exception {
    begin(c);
    get(url);
    c.commit();
  }
}
