package com.example.shop;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;

/** The short transactions on either side of a payment call. */
final class Payments {
  /** A gateway forgets its keys, commonly after a day. A repeat would then charge again. */
  private static final Duration KEY_LIFETIME = Duration.ofHours(23);

  private static final String CLAIM =
      "WITH due AS (SELECT idempotency_key FROM payments"
          + " WHERE outcome IS NULL AND tried_at < now() - ? * interval '1 millisecond'"
          + " ORDER BY tried_at LIMIT ? FOR UPDATE SKIP LOCKED)"
          + " UPDATE payments SET tried_at = now()"
          + " WHERE idempotency_key IN (SELECT idempotency_key FROM due)"
          + " RETURNING order_id, idempotency_key,"
          + " created_at < now() - ? * interval '1 millisecond' AS expired";

  private final DataSource pool;

  Payments(DataSource pool) {
    this.pool = pool;
  }

  /** Stores the payment if its order is payable. Returns the status that the order had before. */
  OrderStatus begin(Payment payment) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO payments (idempotency_key, order_id) VALUES (?, ?)")) {
      connection.setAutoCommit(false);
      OrderStatus before = Orders.lock(connection, payment.orderId);
      if (before.isPayable()) {
        insert.setObject(1, payment.idempotencyKey);
        insert.setInt(2, payment.orderId);
        insert.executeUpdate();
        Orders.setStatus(connection, payment.orderId, OrderStatus.PENDING_PAYMENT);
      }
      connection.commit();
      return before;
    }
  }

  /** Only the first answer counts: by a later one, the order may have moved on to a new payment. */
  void settle(Payment payment, OrderStatus outcome) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement update =
            connection.prepareStatement(
                "UPDATE payments SET outcome = ? WHERE idempotency_key = ? AND outcome IS NULL")) {
      connection.setAutoCommit(false);
      update.setString(1, outcome.column());
      update.setObject(2, payment.idempotencyKey);
      if (update.executeUpdate() == 1) {
        Orders.setStatus(connection, payment.orderId, outcome);
      }
      connection.commit();
    }
  }

  /**
   * Takes unsettled payments that nobody has tried for a while. The claim is a timestamp and no
   * lock, so it needs no open transaction, and it lapses if the sweeper dies.
   */
  List<Payment> claim(Duration untriedFor, int limit) throws SQLException {
    List<Payment> claimed = new ArrayList<>();
    List<Integer> expiredOrders = new ArrayList<>();
    try (Connection connection = pool.getConnection();
        PreparedStatement claim = connection.prepareStatement(CLAIM)) {
      claim.setLong(1, untriedFor.toMillis());
      claim.setInt(2, limit);
      claim.setLong(3, KEY_LIFETIME.toMillis());
      try (ResultSet rows = claim.executeQuery()) {
        while (rows.next()) {
          int orderId = rows.getInt("order_id");
          if (rows.getBoolean("expired")) {
            expiredOrders.add(orderId);
          } else {
            claimed.add(new Payment(orderId, rows.getObject("idempotency_key", UUID.class)));
          }
        }
      }
    }
    if (!expiredOrders.isEmpty()) {
      LoggerFactory.getLogger(Payments.class)
          .error("orders {} are too old to send again: settle them by hand", expiredOrders);
    }
    return claimed;
  }
}
