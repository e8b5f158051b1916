package com.example.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A connection in manual-commit mode, and a statement that is prepared on it. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class OpenTransaction {
  Connection connection;
  PreparedStatement select;

  @Setup
  public void open(Stock stock) throws SQLException {
    connection = stock.pool.getConnection();
    connection.setAutoCommit(false);
    select = connection.prepareStatement("SELECT units FROM stock WHERE item = 1");
  }

  @TearDown
  public void close() throws SQLException {
    connection.close();
  }
}
