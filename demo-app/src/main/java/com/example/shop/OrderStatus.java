package com.example.shop;

import java.util.Locale;

/** How far an order's payment has come. */
enum OrderStatus {
  NEW,
  PENDING_PAYMENT,
  PAID,
  DECLINED;

  static OrderStatus of(String column) {
    return valueOf(column.toUpperCase(Locale.ROOT));
  }

  String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isPayable() {
    return this == NEW || this == DECLINED;
  }
}
