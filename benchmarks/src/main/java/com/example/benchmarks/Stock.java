package com.example.benchmarks;

import com.p6spy.engine.spy.P6DataSource;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * A pool, and a table with a row for each thread. It is never closed, as JMH would do that before
 * its threads are done.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Stock {
  static final String URL_PROPERTY = "benchmark.url";
  private static final int ROWS = 100;

  @Param("20")
  public int connections;

  /** How many lines take turns to open a transaction. */
  @Param("20")
  public int sites;

  DataSource pool;
  Sites.Opener opener;
  private final AtomicInteger rows = new AtomicInteger();

  @Setup
  public void open() throws SQLException, IOException, ReflectiveOperationException {
    opener = Sites.compile(sites);
    fill();
  }

  void fill() throws SQLException {
    HikariDataSource hikari = new HikariDataSource();
    hikari.setJdbcUrl(url());
    hikari.setMaximumPoolSize(connections);
    pool = Boolean.getBoolean("benchmark.p6spy") ? new P6DataSource(hikari) : hikari;
    // Each is used once, so that the agent knows them all.
    List<Connection> all = new ArrayList<>();
    while (all.size() < connections) {
      all.add(hikari.getConnection());
    }
    try (Statement statement = all.get(0).createStatement()) {
      statement.execute("DROP TABLE IF EXISTS stock");
      statement.execute("CREATE TABLE stock (item int PRIMARY KEY, units int)");
      for (int item = 0; item < ROWS; item++) {
        statement.execute("INSERT INTO stock VALUES (" + item + ", 0)");
      }
    }
    for (Connection connection : all) {
      connection.close();
    }
  }

  static String url() {
    return System.getProperty(URL_PROPERTY, "jdbc:h2:mem:stock");
  }

  int takeRow() {
    return rows.getAndIncrement();
  }
}
