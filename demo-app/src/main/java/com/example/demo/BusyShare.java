package com.example.demo;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The share of the time in which PostgreSQL is running at least one of the shop's statements. */
final class BusyShare {
  private static final int LONGEST_PAUSE_MILLIS = 20;

  private BusyShare() {}

  /** Samples {@code pg_stat_activity} for that long, and returns a share from 0 to 1. */
  static double measure(Database database, Duration length)
      throws SQLException, InterruptedException {
    long end = System.nanoTime() + length.toNanos();
    int samples = 0;
    int busy = 0;
    try (Connection connection = DriverManager.getConnection(database.url());
        PreparedStatement question =
            connection.prepareStatement(
                "SELECT FROM pg_stat_activity WHERE state = 'active' AND application_name = ?")) {
      question.setString(1, Rig.APPLICATION);
      do {
        // An even beat could fall in step with the load.
        Thread.sleep(ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS) + 1);
        try (ResultSet running = question.executeQuery()) {
          samples++;
          busy += running.next() ? 1 : 0;
        }
      } while (System.nanoTime() - end < 0);
    }
    return (double) busy / samples;
  }
}
