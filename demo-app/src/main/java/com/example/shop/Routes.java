package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import org.slf4j.LoggerFactory;

/** The shop's HTTP interface. */
final class Routes {
  @FunctionalInterface
  private interface Action {
    Reply run(String path) throws SQLException, IOException, InterruptedException;
  }

  private static final class Reply {
    final int status;
    final String text;

    Reply(int status, String text) {
      this.status = status;
      this.text = text;
    }
  }

  private Routes() {}

  static void add(
      HttpServer server,
      Checkout checkout,
      Orders orders,
      Listings listings,
      HikariPoolMXBean pool) {
    add(server, "POST", "/faulty/", path -> receipt(checkout.payInOneTransaction(orderId(path))));
    add(server, "POST", "/two-phase/", path -> receipt(checkout.payInTwoPhases(orderId(path))));
    add(server, "GET", "/orders/", path -> new Reply(200, orders.status(orderId(path)).column()));
    add(server, "GET", "/listings", path -> new Reply(200, Integer.toString(listings.search())));
    add(
        server,
        "GET",
        "/pool",
        path ->
            new Reply(
                200, pool.getActiveConnections() + " " + pool.getThreadsAwaitingConnection()));
  }

  private static void add(HttpServer server, String method, String prefix, Action action) {
    server.createContext(
        prefix,
        exchange -> {
          // The server drops a kept-alive connection whose request was not read to its end.
          exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
          send(
              exchange,
              exchange.getRequestMethod().equals(method)
                  ? run(action, exchange.getRequestURI().getPath())
                  : new Reply(405, "use " + method));
        });
  }

  private static Reply run(Action action, String path) {
    try {
      return action.run(path);
    } catch (NoSuchOrderException e) {
      return new Reply(404, "no such order");
    } catch (SQLTransientConnectionException e) {
      return new Reply(504, "no database connection came free");
    } catch (SQLException | IOException | InterruptedException | RuntimeException e) {
      LoggerFactory.getLogger(Routes.class).error("{} failed: {}", path, e.toString());
      return new Reply(500, "failed");
    }
  }

  private static Reply receipt(OrderStatus status) {
    switch (status) {
      case PAID:
        return new Reply(200, status.column());
      case DECLINED:
        return new Reply(402, status.column());
      default:
        return new Reply(202, status.column());
    }
  }

  private static int orderId(String path) {
    String id = path.substring(path.lastIndexOf('/') + 1);
    try {
      return Integer.parseInt(id);
    } catch (NumberFormatException e) {
      throw new NoSuchOrderException(id);
    }
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    byte[] body = reply.text.getBytes(UTF_8);
    exchange.sendResponseHeaders(reply.status, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }
}
