package dev.txhound.it.zombies;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Runs slow queries on a small pool, and tells a scenario how each ended. */
public final class Queries {
  /** Longer than any test waits. */
  static final int FOR_EVER = 600_000;

  /** Long enough for the agent to look at it several times. */
  static final int A_WHILE = 400;

  static final String H2 = "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1";

  final HikariDataSource pool = new HikariDataSource();
  private final String url;
  private final BlockingQueue<String> endings = new LinkedBlockingQueue<>();

  Queries() throws SQLException {
    this(Db.Kind.POSTGRESQL.url());
  }

  Queries(String url) {
    this.url = url;
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(8);
  }

  /** H2 calls this once a row, and looks for a cancel between rows. */
  public static int tick(long row) throws InterruptedException {
    Thread.sleep(row % 10 == 0 ? 1 : 0);
    return 1;
  }

  PreparedStatement prepare(Connection connection) throws SQLException {
    return connection.prepareStatement(
        url.startsWith("jdbc:h2:")
            ? "SELECT sum(tick(x)) FROM system_range(1, CAST(? AS int) * 10)"
            : url.startsWith("jdbc:postgresql:")
                ? "SELECT pg_sleep(? / 1000.0)"
                : "SELECT SLEEP(? / 1000) FROM (SELECT 1 UNION SELECT 2 LIMIT 1) AS one");
  }

  static void run(PreparedStatement sleep, int millis) throws SQLException {
    sleep.setInt(1, millis);
    try (ResultSet rows = sleep.executeQuery()) {
      assertThat(rows.next()).isTrue();
    }
  }

  void sleep(int millis) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement sleep = prepare(connection)) {
      run(sleep, millis);
      endings.add("finished");
    } catch (SQLException e) {
      endings.add("failed with " + e.getSQLState());
      throw e;
    }
  }

  /** Waits until PostgreSQL is running so many of them. */
  static void awaitRunning(int count) throws Exception {
    Steps.await(() -> Db.backends("wait_event = 'PgSleep'") == count);
  }

  void expectFinished() throws InterruptedException {
    assertThat(endings.poll(1, TimeUnit.MINUTES)).isEqualTo("finished");
  }

  void expectCancelled() throws InterruptedException {
    assertThat(endings.poll(1, TimeUnit.MINUTES)).isEqualTo("failed with 57014");
  }

  /** Each cause with its count. */
  static Map<String, Integer> cancellations(Run run) throws Exception {
    Map<String, Integer> counts = new TreeMap<>();
    run.rows("cancellations")
        .forEach(
            row -> counts.merge(row.get("cause").asText(), row.get("count").asInt(), Integer::sum));
    return counts;
  }
}
