package dev.txhound.it.starvation;

import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.support.Steps.isLogged;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A lock's holder ranks above those who queue for it. Each shape has a table of its own. */
@ShortClassPath(ShortClassPath.MARIADB_AND_MYSQL)
class BlockingIT {
  private static final int HOLD_MILLIS = 2000;

  @AutoClose private final Remote remote = new Remote();

  /** The shapes, which run side by side. */
  private static final class Shop {
    final HikariDataSource pool = new HikariDataSource();
    final List<Future<?>> work = new ArrayList<>();

    Shop(String url, String... tables) throws SQLException {
      pool.setJdbcUrl(url);
      pool.setMaximumPoolSize(16);
      try (Connection c = pool.getConnection()) {
        for (String table : tables) {
          sql(c, "CREATE TABLE " + table + " (id int PRIMARY KEY, n int)");
          sql(c, "INSERT INTO " + table + " VALUES (1, 0), (2, 0)");
        }
      }
    }

    /** Starts the others once the holder has its lock. */
    void shape(Holding holder, Scenario meanwhile, Scenario... others) throws Exception {
      CountDownLatch locked = new CountDownLatch(1);
      work.add(
          inBackground(
              () -> {
                try (Connection c = pool.getConnection()) {
                  holder.hold(
                      c,
                      () -> {
                        locked.countDown();
                        meanwhile.run();
                      });
                  c.commit();
                }
              }));
      locked.await();
      List.of(others).forEach(other -> work.add(inBackground(other)));
    }

    void victim(String... statements) throws SQLException {
      try (Connection c = pool.getConnection()) {
        c.setAutoCommit(false);
        for (String statement : statements) {
          sql(c, statement);
        }
        c.commit();
      }
    }

    void alone(String statement) throws SQLException {
      try (Connection c = pool.getConnection()) {
        sql(c, statement);
      }
    }

    void finish() throws Exception {
      for (Future<?> one : work) {
        one.get();
      }
    }
  }

  private interface Holding {
    void hold(Connection c, Scenario meanwhile) throws Exception;
  }

  private static String write(String table) {
    return "UPDATE " + table + " SET n = 1 WHERE id = 1";
  }

  private static void charges(Connection c, Scenario meanwhile) throws Exception {
    c.setAutoCommit(false);
    sql(c, write("payments"));
    meanwhile.run();
  }

  private static void outlastsATimeout(Connection c, Scenario meanwhile) throws Exception {
    c.setAutoCommit(false);
    sql(c, write("stock"));
    meanwhile.run();
  }

  private static void locksTheTable(Connection c, String lock, Scenario meanwhile)
      throws Exception {
    c.setAutoCommit(false);
    sql(c, lock);
    meanwhile.run();
  }

  private static void standsBy(Connection c, Scenario meanwhile) throws Exception {
    c.setAutoCommit(false);
    sql(c, write("reviews"));
    meanwhile.run();
  }

  private static JsonNode of(Run run, String rule, String opener) throws Exception {
    List<JsonNode> found =
        run.findings().stream()
            .filter(
                one ->
                    one.get("rule").asText().equals(rule)
                        && Run.method(one.at("/transaction/site")).equals(opener))
            .collect(toList());
    assertThat(found).as(run.report().toPrettyString()).hasSize(1);
    return found.get(0);
  }

  /**
   * Runs all shapes.
   *
   * @param timeout makes a session give up on a lock within a second
   * @param slowly is a condition that takes a second
   * @param lock takes the table of prices; empty where the database has no such statement
   */
  private void check(String url, String timeout, String slowly, String lock) throws Exception {
    String gateway = remote.http() + "/?" + HOLD_MILLIS;
    Run run =
        Jvm.withAgent("long=500ms")
            .run(
                () -> {
                  String database = url.isEmpty() ? Db.Kind.POSTGRESQL.url() : url;
                  Shop shop = new Shop(database, "payments", "stock", "prices", "reviews");
                  if (url.startsWith("jdbc:h2:")) {
                    shop.alone("CREATE ALIAS sleep FOR 'java.lang.Thread.sleep(long)'");
                  }
                  // Opened now, so that no victim comes late.
                  await(() -> shop.pool.getHikariPoolMXBean().getTotalConnections() == 16);
                  Scenario payer = () -> shop.victim("SELECT 1", write("payments"), "SELECT 2");
                  shop.shape(
                      BlockingIT::charges,
                      () -> get(gateway),
                      payer,
                      payer,
                      () -> shop.alone(write("payments")));
                  shop.shape(
                      BlockingIT::outlastsATimeout,
                      () ->
                          inBackground(
                                  () -> {
                                    try (Connection c = DriverManager.getConnection(database)) {
                                      c.setAutoCommit(false);
                                      sql(c, timeout);
                                      refused(() -> sql(c, write("stock")));
                                      c.rollback();
                                    }
                                  })
                              .get());
                  shop.shape(
                      BlockingIT::standsBy,
                      () ->
                          inBackground(
                                  () -> {
                                    shop.alone(
                                        "UPDATE reviews SET n = 2 WHERE id = 2 AND " + slowly);
                                    Thread.sleep(700);
                                  })
                              .get());
                  if (!lock.isEmpty()) {
                    shop.shape(
                        (c, meanwhile) -> {
                          locksTheTable(c, lock, meanwhile);
                          sql(c, lock.startsWith("LOCK TABLES") ? "UNLOCK TABLES" : "SELECT 1");
                        },
                        () -> Thread.sleep(HOLD_MILLIS),
                        () -> shop.alone("SELECT * FROM prices"));
                  }
                  shop.finish();
                });
    JsonNode call = of(run, NETWORK, "charges");
    assertThat(run.findings().get(0)).isEqualTo(call);
    assertThat(call.at("/blocking/count").asInt()).isEqualTo(3);
    assertThat(of(run, LONG, "charges").get("explainedBy")).isEqualTo(call.get("id"));
    JsonNode victims = of(run, LONG, "victim");
    assertThat(victims.get("explainedBy")).isEqualTo(call.get("id"));
    assertThat(victims.get("count").asInt()).isEqualTo(2);
    assertThat(victims.at("/transaction/sql").toString()).endsWith("WHERE id = ?\"]");
    assertThat(of(run, LONG, "outlastsATimeout").at("/blocking/count").asInt()).isEqualTo(1);
    assertThat(of(run, LONG, "standsBy").get("blocking").isNull()).isTrue();
    if (!lock.isEmpty()) {
      JsonNode holder = of(run, LONG, "locksTheTable");
      assertThat(holder.at("/blocking/count").asInt()).isEqualTo(1);
      assertThat(holder.at("/transaction/sql/0").asText()).isEqualTo(lock);
    }
  }

  @Test
  void onPostgreSql() throws Exception {
    check("", "SET lock_timeout = 800", "pg_sleep(1) IS NOT NULL", "LOCK TABLE prices");
  }

  @Test
  void onH2() throws Exception {
    check(
        "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000",
        "SET LOCK_TIMEOUT 800",
        "sleep(id * 500) IS NULL",
        "");
  }

  @Test
  @Tag("services")
  void onMariaDb() throws Exception {
    check(
        Services.jdbcUrl("mariadb"),
        "SET innodb_lock_wait_timeout = 1",
        "sleep(1) = 0",
        "LOCK TABLES prices WRITE");
  }

  @Test
  void aHolderThatNeverEndsIsBlamedInTheLogOfAKilledJvm() throws Exception {
    Run run =
        Jvm.withAgent("long=300ms")
            .exitingWith(9)
            .run(
                () -> {
                  Shop shop = new Shop("jdbc:h2:mem:shop;LOCK_TIMEOUT=600000", "payments");
                  shop.shape(
                      BlockingIT::charges,
                      () -> Thread.sleep(600_000),
                      () -> shop.victim(write("payments")));
                  await(() -> isLogged("\"blockingCount\":1") && isLogged("explainedBy"));
                  Thread.sleep(300);
                  Runtime.getRuntime().halt(9);
                });
    assertThat(run.findings().get(0)).isEqualTo(of(run, LONG, "charges"));
    assertThat(run.findings().get(0).at("/blocking/count").asInt()).isEqualTo(1);
    assertThat(of(run, LONG, "victim").get("explainedBy"))
        .isEqualTo(run.findings().get(0).get("id"));
  }
}
