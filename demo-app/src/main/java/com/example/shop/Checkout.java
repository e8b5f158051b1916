package com.example.shop;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;

/** Takes payment for an order, the wrong way and the right way. */
final class Checkout {
  private final DataSource pool;
  private final Payments payments;
  private final PaymentGateway gateway;
  private final Duration paymentTimeout;

  Checkout(DataSource pool, Payments payments, PaymentGateway gateway, Duration paymentTimeout) {
    this.pool = pool;
    this.payments = payments;
    this.gateway = gateway;
    this.paymentTimeout = paymentTimeout;
  }

  /**
   * Holds a connection and the order's row lock for as long as the gateway takes, which may be for
   * ever. Nor is it safe: a crash rolls back the order, but not the charge.
   */
  OrderStatus payInOneTransaction(int orderId)
      throws SQLException, IOException, InterruptedException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      OrderStatus status = Orders.lock(connection, orderId);
      if (status.isPayable()) {
        status = gateway.charge(new Payment(orderId, UUID.randomUUID()), /* timeout= */ null);
        Orders.setStatus(connection, orderId, status);
      }
      connection.commit();
      return status;
    }
  }

  /**
   * Holds nothing during the call. The key is committed first, so whatever happens next, the {@link
   * Sweeper} can finish the same payment.
   */
  OrderStatus payInTwoPhases(int orderId) throws SQLException, InterruptedException {
    Payment payment = new Payment(orderId, UUID.randomUUID());
    OrderStatus before = payments.begin(payment);
    return before.isPayable() ? finish(payment) : before;
  }

  /** The second phase. It is safe to repeat, also from several threads or JVMs at once. */
  OrderStatus finish(Payment payment) throws InterruptedException {
    try {
      OrderStatus outcome = gateway.charge(payment, paymentTimeout);
      payments.settle(payment, outcome);
      return outcome;
    } catch (IOException | SQLException e) {
      // The card may have been charged, so this is neither a decline nor a failure.
      LoggerFactory.getLogger(Checkout.class)
          .warn("order {} is left to the sweeper: {}", payment.orderId, e.toString());
      return OrderStatus.PENDING_PAYMENT;
    }
  }
}
