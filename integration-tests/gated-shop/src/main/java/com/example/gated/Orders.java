package com.example.gated;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A shop on H2, with a payment gateway on a port that changes from call to call. */
public final class Orders {
  private Orders() {}

  public static boolean pay() throws IOException, SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SELECT 1");
      boolean charged = charge();
      // a second call
      connection.commit();
      return charged;
    }
  }

  /** Swallows whatever the call throws. */
  public static boolean refund() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SELECT 1");
      return charge();
    } catch (IOException | RuntimeException | Error swallowed) {
      return false;
    }
  }

  public static boolean payInTwoPhases() throws IOException, SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("SELECT 1");
      connection.commit();
    }
    return charge();
  }

  static boolean sendReceipt() throws IOException {
    return charge();
  }

  private static Connection connect() throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
    connection.setAutoCommit(false);
    return connection;
  }

  private static boolean charge() throws IOException {
    HttpServer gateway =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    gateway.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    gateway.start();
    try (InputStream answer =
        URI.create("http://localhost:" + gateway.getAddress().getPort()).toURL().openStream()) {
      return answer.read() < 0;
    } finally {
      gateway.stop(0);
    }
  }
}
