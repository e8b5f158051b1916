package dev.txhound.it.starvation;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.HELD;
import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.support.Steps.isLogged;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.DelayKt;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Connections that are out and idle. */
@ShortClassPath(ShortClassPath.KOTLIN)
class HeldConnectionsIT {
  @AutoClose private final Remote remote = new Remote();

  private static void streamNeverClosed(DataSource pool) throws SQLException {
    assertThat(pool.getConnection().createStatement().executeQuery("SELECT 1").next()).isTrue();
  }

  private static void threadThatEnds(DataSource pool) throws SQLException {
    update(pool.getConnection());
  }

  private static void allowed(DataSource pool) throws SQLException {
    update(pool.getConnection());
  }

  private static void eventStream(DataSource pool, HttpExchange exchange, CountDownLatch begun)
      throws Exception {
    try (Connection c = pool.getConnection()) {
      update(c);
      exchange.sendResponseHeaders(200, 0);
      begun.countDown();
      while (true) {
        exchange.getResponseBody().write('.');
        exchange.getResponseBody().flush();
        Thread.sleep(50);
      }
    }
  }

  private static void coroutine(DataSource pool) {
    BuildersKt.launch(
        GlobalScope.INSTANCE,
        Dispatchers.getIO(),
        CoroutineStart.DEFAULT,
        (scope, continuation) -> {
          try {
            update(pool.getConnection());
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
          return DelayKt.delay(600_000L, continuation);
        });
  }

  private static void busy(DataSource pool) throws SQLException {
    try (Connection c = pool.getConnection()) {
      sql(c, "SELECT pg_sleep(1.3)");
    }
  }

  @Test
  void eachLeakIsNamedAtItsBorrowAndTheDryPoolSaysWhoHoldsIt() throws Exception {
    String rates = remote.http();
    Run run =
        Jvm.withAgent("long=1s", "allow=*HeldConnectionsIT#allowed")
            .run(
                () -> {
                  HikariDataSource pool = Db.Kind.POSTGRESQL.pool(true);
                  pool.setMaximumPoolSize(6);
                  pool.setPoolName("shop");
                  CountDownLatch streaming = new CountDownLatch(1);
                  HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
                  server.setExecutor(Executors.newSingleThreadExecutor());
                  server.createContext(
                      "/",
                      exchange -> {
                        try {
                          switch (exchange.getRequestURI().getPath()) {
                            case "/top":
                              streamNeverClosed(pool);
                              break;
                            case "/events":
                              eventStream(pool, exchange, streaming);
                              break;
                            default:
                              get(rates);
                              pool.getConnection().close();
                          }
                        } catch (Exception e) {
                          throw new IOException(e);
                        }
                        exchange.sendResponseHeaders(200, 1);
                        exchange.getResponseBody().write('.');
                        exchange.close();
                      });
                  server.start();
                  String shop = "http://" + LOOPBACK + ":" + server.getAddress().getPort();
                  get(shop + "/top");
                  get(shop + "/innocent");
                  get(shop + "/top");
                  inBackground(() -> threadThatEnds(pool)).get();
                  inBackground(() -> allowed(pool)).get();
                  coroutine(pool);
                  busy(pool);
                  Future<?> unusedListener = inBackground(() -> get(shop + "/events"));
                  streaming.await();
                  Future<?> unusedBorrow = inBackground(() -> pool.getConnection().close());
                  await(() -> isLogged("\"dry\""));
                  Thread.sleep(1100);
                  System.exit(0);
                });
    assertThat(run.findings()).as(run.err).allMatch(one -> one.get("rule").asText().equals(HELD));
    assertThat(run.findings())
        .extracting(one -> Run.method(one.get("site")) + " " + one.get("count"))
        .containsExactlyInAnyOrder(
            "streamNeverClosed 2", "threadThatEnds 1", "coroutine 1", "eventStream 1");
    assertThat(run.err)
        .containsOnlyOnce("pool shop ran dry, with 6 in use and 1 waiting")
        .containsPattern(
            "2 connections are idle .its request has ended.\\s+borrowed at .*streamNeverClosed")
        .contains(
            "nothing: its request has ended",
            "nothing: its thread has ended",
            "nothing: its coroutine is suspended");
  }

  @Test
  void aLongTransactionThatACallExplainsStillFailsWhereItIsAViolation() throws Exception {
    String slow = remote.http() + "/?600";
    Run run =
        Jvm.withAgent("mode=fail", "long=100ms", "violations=" + LONG, "warnings=" + NETWORK)
            .exitingWith(3)
            .run(() -> inTransaction(() -> get(slow)));
    assertThat(run.findings())
        .extracting(one -> one.get("rule").asText() + " " + one.get("count"))
        .containsExactlyInAnyOrder(LONG + " 1", NETWORK + " 1");
    assertThat(run.findings().stream().mapToDouble(one -> one.get("lostMillis").asDouble()).sum())
        .isLessThanOrEqualTo(
            run.rows("transactions").get(0).at("/holdMillis/total").asDouble() + 1);
  }
}
