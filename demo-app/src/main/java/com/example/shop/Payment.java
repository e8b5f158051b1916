package com.example.shop;

import java.util.UUID;

/** One attempt to pay an order. However often it is sent, the gateway charges it at most once. */
final class Payment {
  final int orderId;
  final UUID idempotencyKey;

  Payment(int orderId, UUID idempotencyKey) {
    this.orderId = orderId;
    this.idempotencyKey = idempotencyKey;
  }
}
