package com.example.demo;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** A PostgreSQL schema with an {@code orders} table, for the demo and the integration tests. */
public final class Database implements AutoCloseable {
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
    Database database = server(choice, workDir);
    try {
      database.execute("CREATE SCHEMA " + database.schema);
      database.execute("CREATE TABLE orders (id int PRIMARY KEY, status varchar(100))");
    } catch (SQLException e) {
      database.server.close();
      throw e;
    }
    return database;
  }

  private static Database server(String choice, Path workDir) throws IOException {
    if (choice.equals("embedded")) {
      EmbeddedPostgres postgres =
          EmbeddedPostgres.builder()
              .setOverrideWorkingDirectory(workDir.resolve("postgres").toFile())
              .setLocaleConfig("locale", "C")
              .setPGStartupWait(Duration.ofMinutes(1))
              .start();
      return new Database(postgres, postgres.getJdbcUrl("postgres", "postgres"));
    }
    if (choice.equals("testcontainers")) {
      PostgreSQLContainer container = new PostgreSQLContainer("postgres:17-alpine");
      container.start();
      String login = "user=" + container.getUsername() + "&password=" + container.getPassword();
      return new Database(container::stop, withParameter(container.getJdbcUrl(), login));
    }
    if (choice.startsWith("jdbc:postgresql:")) {
      return new Database(() -> {}, choice);
    }
    throw new IllegalArgumentException(
        "-Ddatabase must be embedded, testcontainers or a URL that starts with jdbc:postgresql:");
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
