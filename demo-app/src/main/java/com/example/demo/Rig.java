package com.example.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;

/** What a scene has around the shop: its options, its servers, and a supply of orders. */
final class Rig {
  /** No checkout touches it. */
  static final int ORDER_TO_READ = 1;

  /** Tells the shop's connections from any others on a borrowed server. */
  static final String APPLICATION = "txhound-demo-" + ProcessHandle.current().pid();

  private static final Duration PAYMENT_GRACE = Duration.ofSeconds(10);

  final Options options;
  final Database database;
  private final String shopDatabaseUrl;
  private final SlowGateway gateway;
  private int nextOrder = ORDER_TO_READ + 1;

  Rig(Options options, Database database, String shopDatabaseUrl, SlowGateway gateway)
      throws IOException, SQLException {
    this.options = options;
    this.database = database;
    this.shopDatabaseUrl = shopDatabaseUrl + "&ApplicationName=" + APPLICATION;
    this.gateway = gateway;
    ShopTables.create(database, ORDER_TO_READ);
  }

  ShopProcess.Builder shopIn(Path folder) {
    return ShopProcess.in(folder, shopDatabaseUrl, gateway.uri())
        .flags(ShopProcess.QUICK_COMPILER)
        .poolSize(options.poolSize)
        .borrowTimeout(options.borrowTimeout)
        .paymentTimeout(options.gatewayDelay.plus(PAYMENT_GRACE));
  }

  /** Returns the first of their consecutive ids. */
  int newOrders(int count) throws SQLException {
    int first = nextOrder;
    ShopTables.addOrders(database, first, count);
    nextOrder += count;
    return first;
  }
}
