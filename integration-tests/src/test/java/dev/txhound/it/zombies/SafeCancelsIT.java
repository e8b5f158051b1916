package dev.txhound.it.zombies;

import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.zombies.Queries.A_WHILE;
import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.Function;

/** A cancel hits its own statement alone, and leaves a sound connection, or is not sent. */
@ShortClassPath({ShortClassPath.MARIADB_AND_MYSQL, ShortClassPath.SQLITE})
class SafeCancelsIT {
  private static void interruptSoon() {
    Thread caller = Thread.currentThread();
    Future<Void> unused =
        Steps.inBackground(
            () -> {
              Thread.sleep(A_WHILE);
              caller.interrupt();
            });
  }

  private static int count(Connection c, String query) throws SQLException {
    try (Statement statement = c.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getInt(1);
    }
  }

  private static void assertReportedAndLeftRunning(Run run, String why) throws Exception {
    assertThat(run.rows("findings"))
        .extracting(finding -> finding.get("rule").asText())
        .containsOnly(Run.ZOMBIE_QUERY);
    assertThat(cancellations(run)).isEmpty();
    assertThat(run.err).containsOnlyOnce(why);
    assertThat(run.rows("incomplete")).isEmpty();
  }

  @ParameterizedTest
  @Tag("services")
  @ValueSource(strings = {"mariadb", "mysql"})
  void aProcedureIsLeftToFinishAndAQueryIsStopped(String server) throws Exception {
    String url = Services.jdbcUrl(server);
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  String slow =
                      "SELECT count(*) FROM (SELECT 1 AS n UNION SELECT 2) AS two WHERE sleep(%s * n) = 0";
                  Connection admin = DriverManager.getConnection(url);
                  sql(admin, "CREATE TABLE notes (note varchar(20))");
                  sql(
                      admin,
                      "CREATE PROCEDURE slow() BEGIN START TRANSACTION; INSERT INTO notes VALUES ('half'); "
                          + slow.replace("%s", "0.4")
                          + "; COMMIT; END");
                  HikariDataSource pool = new HikariDataSource();
                  pool.setJdbcUrl(url);
                  pool.setMaximumPoolSize(1);
                  try (Connection c = pool.getConnection()) {
                    interruptSoon();
                    Db.refused(() -> sql(c, slow.replace("%s", "300")));
                    assertThat(Thread.interrupted()).isTrue();
                    interruptSoon();
                    sql(c, "CALL slow()");
                    assertThat(Thread.interrupted()).isTrue();
                  }
                  try (Connection c = pool.getConnection()) {
                    sql(c, "INSERT INTO notes VALUES ('next')");
                  }
                  assertThat(count(admin, "SELECT count(*) FROM notes")).isEqualTo(2);
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("interrupt", 1));
    assertThat(run.err).contains("left half done");
  }

  @Test
  void onPostgreSqlATextThatBeginsItsOwnTransactionIsLeftToFinish() throws Exception {
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  Connection c = Db.postgres();
                  interruptSoon();
                  sql(c, "BEGIN; SELECT pg_sleep(1)");
                  sql(c, "COMMIT");
                });
    assertReportedAndLeftRunning(run, "the transaction that it began");
  }

  private static final class Pause extends Function {
    @Override
    protected void xFunc() throws SQLException {
      // A sleep would take the interrupt.
      long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(A_WHILE);
      while (System.nanoTime() - end < 0) {
        Thread.onSpinWait();
      }
      result("late");
    }
  }

  @Test
  void sqliteIsLeftToRunSinceItsInterruptEndsTheTransaction() throws Exception {
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  Connection c = Db.Kind.SQLITE.connect();
                  Function.create(c, "pause", new Pause());
                  c.setAutoCommit(false);
                  interruptSoon();
                  sql(
                      c,
                      "INSERT INTO orders SELECT column1, pause() FROM (VALUES (1), (2), (3), (4))");
                  c.rollback();
                  assertThat(count(c, "SELECT count(*) FROM orders")).isZero();
                });
    assertReportedAndLeftRunning(run, "it is not known what else a cancel");
  }

  /** The second server has a client with the very id of the statement's connection. */
  @ParameterizedTest
  @Tag("services")
  @ValueSource(strings = {"mariadb", "mysql"})
  void behindABalancerNobodyElsesQueryIsKilled(String driver) throws Exception {
    int first = Services.mariadb("first behind " + driver);
    int second = Services.mariadb("second behind " + driver);
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  Connection own = connect(driver, balance(first, second));
                  int id = count(own, "SELECT connection_id()");
                  Connection other = connect(driver, second);
                  assertThat(count(other, "SELECT connection_id()")).isEqualTo(id);
                  String slow =
                      "SELECT count(*) FROM (SELECT 1 AS n UNION SELECT 2) AS two WHERE sleep(0.5 * n) = 0";
                  Future<Void> bystander =
                      Steps.inBackground(() -> assertThat(count(other, slow)).isEqualTo(2));
                  interruptSoon();
                  assertThat(count(own, slow)).isEqualTo(2);
                  assertThat(Thread.interrupted()).isTrue();
                  bystander.get();
                });
    assertReportedAndLeftRunning(run, "behind a balancer");
  }

  private static Connection connect(String driver, int port) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:" + driver + "://" + LOOPBACK + ":" + port + "/shop?user=root");
  }

  /** Leads its first client to one port, and all later ones to the other. */
  private static int balance(int first, int second) throws IOException {
    ServerSocket balancer = new ServerSocket(0, 5, InetAddress.getByName(LOOPBACK));
    Future<Void> unused =
        Steps.inBackground(
            () -> {
              for (int port = first; ; port = second) {
                Socket client = balancer.accept();
                Socket server = new Socket(LOOPBACK, port);
                pipe(client, server);
                pipe(server, client);
              }
            });
    return balancer.getLocalPort();
  }

  private static void pipe(Socket from, Socket to) {
    Future<Void> unused =
        Steps.inBackground(
            () -> {
              try (to) {
                from.getInputStream().transferTo(to.getOutputStream());
              }
            });
  }
}
