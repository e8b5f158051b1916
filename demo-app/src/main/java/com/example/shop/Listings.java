package com.example.shop;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** A search that takes longer than any visitor waits. */
final class Listings {
  private final DataSource pool;

  Listings(DataSource pool) {
    this.pool = pool;
  }

  int search() throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT id, pg_sleep(20) FROM listings")) {
      return rows.next() ? rows.getInt("id") : 0;
    }
  }
}
