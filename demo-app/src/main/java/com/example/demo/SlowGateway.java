package com.example.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A payment provider on loopback that approves every charge, in its own time. */
final class SlowGateway implements AutoCloseable {
  private final HttpServer server;
  private final ScheduledExecutorService answers = Executors.newSingleThreadScheduledExecutor();

  SlowGateway(Duration delay) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/charges",
        exchange -> {
          Future<?> unused =
              answers.schedule(() -> approve(exchange), delay.toMillis(), TimeUnit.MILLISECONDS);
        });
    server.start();
  }

  private static boolean approve(HttpExchange exchange) throws IOException {
    // The server drops a kept-alive connection whose request was not read to its end.
    exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    exchange.sendResponseHeaders(204, -1);
    exchange.close();
    return true;
  }

  URI uri() {
    return URI.create("http://localhost:" + server.getAddress().getPort() + "/charges");
  }

  @Override
  public void close() {
    server.stop(0);
    answers.shutdownNow();
  }
}
