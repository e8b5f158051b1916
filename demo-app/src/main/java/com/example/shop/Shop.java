package com.example.shop;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.SQLException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.LoggerFactory;

/**
 * Serves {@code POST /faulty/ID}, {@code POST /two-phase/ID} and {@code GET /listings}, until its
 * input is closed.
 */
public final class Shop {
  private static final int POOL_SIZE = 20;

  @FunctionalInterface
  private interface Action {
    void run() throws SQLException, IOException, InterruptedException;
  }

  private Shop() {}

  public static void main(String[] args) throws IOException {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(System.getenv("SHOP_DATABASE_URL"));
      pool.setMaximumPoolSize(POOL_SIZE);
      pool.setMinimumIdle(2);
      Checkout checkout = new Checkout(pool, new PaymentGateway(URI.create(args[0])));

      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      ExecutorService workers = Executors.newCachedThreadPool();
      server.setExecutor(workers);
      server.createContext(
          "/faulty/",
          exchange -> serve(exchange, () -> checkout.payInOneTransaction(orderId(exchange))));
      server.createContext(
          "/two-phase/",
          exchange -> serve(exchange, () -> checkout.payInTwoPhases(orderId(exchange))));
      server.createContext("/listings", exchange -> serve(exchange, new Listings(pool)::search));
      server.start();
      System.out.println(server.getAddress().getPort());

      // Input also closes when the parent is killed, so the shop never outlives it.
      System.in.transferTo(OutputStream.nullOutputStream());
      server.stop(0);
      workers.shutdown();
    }
  }

  private static int orderId(HttpExchange exchange) {
    String path = exchange.getRequestURI().getPath();
    return Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
  }

  private static void serve(HttpExchange exchange, Action action) throws IOException {
    // The server drops a kept-alive connection whose request was not read to its end.
    exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    String path = exchange.getRequestURI().getPath();
    int status = 204;
    try {
      action.run();
    } catch (SQLException | IOException | InterruptedException | RuntimeException e) {
      LoggerFactory.getLogger(Shop.class).error("{} failed: {}", path, e.toString());
      status = 500;
    }
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }
}
