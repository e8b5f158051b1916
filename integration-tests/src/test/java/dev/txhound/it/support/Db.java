package dev.txhound.it.support;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Databases and transactions, for scenarios. */
public final class Db {
  /** Where a scenario's connection comes from. */
  public enum Kind {
    POSTGRESQL(null),
    H2("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1"),
    /** These two stand for drivers that the agent has never heard of. */
    HSQLDB("jdbc:hsqldb:mem:shop"),
    SQLITE("jdbc:sqlite:shop.db");

    private final String embeddedUrl;

    Kind(String embeddedUrl) {
      this.embeddedUrl = embeddedUrl;
    }

    public String url() throws SQLException {
      if (embeddedUrl == null) {
        return System.getenv("DATABASE_URL");
      }
      try (Connection connection = DriverManager.getConnection(embeddedUrl)) {
        sql(
            connection,
            "CREATE TABLE IF NOT EXISTS orders (id int PRIMARY KEY, status varchar(100))");
      }
      return embeddedUrl;
    }

    public Connection connect() throws SQLException {
      return DriverManager.getConnection(url());
    }

    public HikariDataSource pool(boolean autoCommit) throws SQLException {
      HikariDataSource pool = new HikariDataSource();
      pool.setJdbcUrl(url());
      pool.setAutoCommit(autoCommit);
      pool.setMaximumPoolSize(3);
      return pool;
    }
  }

  private Db() {}

  public static Connection postgres() throws SQLException {
    return Kind.POSTGRESQL.connect();
  }

  public static void sql(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Matches no row, so that scenarios that run side by side never wait for each other. */
  public static void update(Connection connection) throws SQLException {
    sql(connection, "UPDATE orders SET status = 'processing' WHERE id = 0");
  }

  public static void inTransaction(Scenario work) throws Exception {
    try (Connection connection = postgres()) {
      inTransaction(connection, work);
    }
  }

  public static void inTransaction(Connection connection, Scenario work) throws Exception {
    connection.setAutoCommit(false);
    update(connection);
    work.run();
    connection.commit();
  }

  public static void refused(Scenario work) {
    assertThatThrownBy(work::run).isInstanceOf(SQLException.class);
  }

  /** How many of this JVM's other connections PostgreSQL lists under a condition. */
  public static int backends(String condition) throws SQLException {
    try (Connection admin = postgres();
        Statement statement = admin.createStatement();
        ResultSet count =
            statement.executeQuery(
                "SELECT count(*) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
                    + " AND application_name = current_setting('application_name') AND "
                    + condition)) {
      count.next();
      return count.getInt(1);
    }
  }
}
