package com.example.shop;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Takes payment for an order, the wrong way and the right way. */
final class Checkout {
  private final DataSource pool;
  private final PaymentGateway gateway;

  Checkout(DataSource pool, PaymentGateway gateway) {
    this.pool = pool;
    this.gateway = gateway;
  }

  /** Holds a connection and the order's row lock for as long as the gateway takes. */
  void payInOneTransaction(int orderId) throws SQLException, IOException, InterruptedException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      setStatus(connection, orderId, "processing");
      boolean paid = gateway.charge(orderId);
      setStatus(connection, orderId, paid ? "paid" : "declined");
      connection.commit();
    }
  }

  /** Holds nothing during the call. After a crash, the order is found in pending_payment. */
  void payInTwoPhases(int orderId) throws SQLException, IOException, InterruptedException {
    commitStatus(orderId, "pending_payment");
    boolean paid = gateway.charge(orderId);
    commitStatus(orderId, paid ? "paid" : "declined");
  }

  private void commitStatus(int orderId, String status) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      setStatus(connection, orderId, status);
      connection.commit();
    }
  }

  private static void setStatus(Connection connection, int orderId, String status)
      throws SQLException {
    try (PreparedStatement update =
        connection.prepareStatement("UPDATE orders SET status = ? WHERE id = ?")) {
      update.setString(1, status);
      update.setInt(2, orderId);
      update.executeUpdate();
    }
  }
}
