package com.example.demo;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** A PostgreSQL schema with an {@code orders} table, for the demo and the integration tests. */
public final class Database implements AutoCloseable {
  /** For those who watch the pool, and those that PostgreSQL keeps for its superuser. */
  private static final int SPARE_CONNECTIONS = 5;

  private static final int EMBEDDED_CONNECTIONS = 300;

  private final Closeable server;
  private final String serverUrl;

  /** A schema of its own keeps a borrowed database's tables safe. */
  private final String schema = "txhound_" + Long.toHexString(System.nanoTime());

  private Database(Closeable server, String serverUrl) {
    this.server = server;
    this.serverUrl = serverUrl;
  }

  /**
   * Starts or joins a server.
   *
   * @param choice {@code embedded}, {@code testcontainers}, or a JDBC URL
   * @param workDir where the embedded server is unpacked
   */
  public static Database start(String choice, Path workDir) throws IOException, SQLException {
    return start(choice, workDir, 0);
  }

  /** Likewise, with room for a pool of this size. */
  static Database start(String choice, Path workDir, int poolSize)
      throws IOException, SQLException {
    Database database = server(choice, workDir, EMBEDDED_CONNECTIONS + poolSize);
    try {
      database.requireRoomFor(poolSize);
      database.execute("CREATE SCHEMA " + database.schema);
      database.execute("CREATE TABLE orders (id int PRIMARY KEY, status varchar(100))");
    } catch (SQLException | RuntimeException e) {
      database.server.close();
      throw e;
    }
    return database;
  }

  private static Database server(String choice, Path workDir, int maxConnections)
      throws IOException {
    if (choice.equals("embedded")) {
      EmbeddedServer postgres = new EmbeddedServer(workDir, maxConnections);
      return new Database(postgres, postgres.url());
    }
    if (choice.equals("testcontainers")) {
      PostgreSQLContainer container = new PostgreSQLContainer("postgres:17-alpine");
      container.setCommand(
          "postgres", "-c", "fsync=off", "-c", "max_connections=" + maxConnections);
      container.start();
      String login = "user=" + container.getUsername() + "&password=" + container.getPassword();
      return new Database(container::stop, withParameter(container.getJdbcUrl(), login));
    }
    if (choice.startsWith("jdbc:postgresql:")) {
      return new Database(() -> {}, choice);
    }
    throw new Refusal(
        "-Ddatabase must be embedded, testcontainers or a URL that starts with jdbc:postgresql:");
  }

  private void requireRoomFor(int poolSize) throws SQLException {
    try (Connection connection = DriverManager.getConnection(serverUrl);
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT current_setting('max_connections')::int - count(datid) FROM pg_stat_activity")) {
      int room = (row.next() ? row.getInt(1) : 0) - SPARE_CONNECTIONS;
      if (room < poolSize) {
        throw new Refusal(
            "the server's max_connections leaves room for a pool of " + room + ", not " + poolSize);
      }
    }
  }

  private static String withParameter(String url, String parameter) {
    return url + (url.contains("?") ? "&" : "?") + parameter;
  }

  /** Includes the login. */
  public String url() {
    return withParameter(serverUrl, "currentSchema=" + schema);
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    try (server) {
      execute("DROP SCHEMA " + schema + " CASCADE");
    }
  }
}
