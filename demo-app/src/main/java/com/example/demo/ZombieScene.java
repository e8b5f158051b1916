package com.example.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A visitor closes the tab during a slow search, and PostgreSQL says what became of it. */
final class ZombieScene {
  private static final String SEARCHES =
      " FROM pg_stat_activity WHERE state = 'active' AND application_name = ? AND query LIKE 'SELECT id, pg_sleep%'";
  private static final Duration WATCH = Duration.ofSeconds(2);
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final Database database;

  ZombieScene(Database database) {
    this.database = database;
  }

  void play(ShopProcess shop, String option)
      throws IOException, SQLException, InterruptedException {
    System.out.println();
    System.out.println("With " + option + ", a client asks for GET /listings and hangs up.");
    try (Connection admin = DriverManager.getConnection(database.url())) {
      try (Socket client = new Socket(InetAddress.getLoopbackAddress(), shop.port())) {
        client
            .getOutputStream()
            .write("GET /listings HTTP/1.1\r\nHost: shop\r\n\r\n".getBytes(UTF_8));
        if (!awaitRow(admin, true, PATIENCE)) {
          throw new IOException("the search did not start");
        }
        System.out.println("  pg_stat_activity before:  " + ask(admin, "state || '  ' || query"));
      }
      long hungUp = System.nanoTime();
      boolean gone = awaitRow(admin, false, option.endsWith("cancel") ? PATIENCE : WATCH);
      System.out.printf(
          "  pg_stat_activity %d ms after:  %s%n",
          TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - hungUp),
          gone ? "no row" : ask(admin, "state || '  ' || query"));
      // Spares the demo the rest of the twenty seconds.
      ask(admin, "pg_cancel_backend(pid)");
    }
  }

  private boolean awaitRow(Connection admin, boolean wanted, Duration patience)
      throws SQLException, InterruptedException {
    long end = System.nanoTime() + patience.toNanos();
    while (ask(admin, "pid").isEmpty() == wanted) {
      if (System.nanoTime() - end > 0) {
        return false;
      }
      Thread.sleep(5);
    }
    return true;
  }

  /** Empty if no search is running. */
  private String ask(Connection admin, String column) throws SQLException {
    try (PreparedStatement question = admin.prepareStatement("SELECT " + column + SEARCHES)) {
      question.setString(1, Rig.APPLICATION);
      try (ResultSet row = question.executeQuery()) {
        return row.next() ? row.getString(1) : "";
      }
    }
  }
}
