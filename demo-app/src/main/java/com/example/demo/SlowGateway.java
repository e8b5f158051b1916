package com.example.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A payment provider on loopback. It repeats its decision for a key that it knows, and charges for
 * any other, even if the order is already paid.
 */
public final class SlowGateway implements AutoCloseable {
  private static final String PATH = "/charges/";
  private static final int APPROVED = 204;
  private static final int DECLINED = 402;
  private static final int BACKLOG = 1024;

  /** A stalled call gets no answer until {@link #resume}. A failed one gets a 500. */
  public enum Behaviour {
    APPROVE,
    DECLINE,
    STALL_BEFORE_CHARGING,
    STALL_AFTER_CHARGING,
    STALL_AFTER_DECLINING,
    FAIL_BEFORE_CHARGING,
    FAIL_AFTER_CHARGING
  }

  private final HttpServer server;
  private final ScheduledExecutorService answers = Executors.newSingleThreadScheduledExecutor();
  private final Duration delay;
  private final Map<String, Integer> decisionByKey = new HashMap<>();
  private final Map<Integer, Integer> callsByOrder = new HashMap<>();
  private final Map<Integer, Integer> chargesByOrder = new HashMap<>();
  private final List<Runnable> stalled = new ArrayList<>();
  private Behaviour behaviour = Behaviour.APPROVE;

  /** Each answer takes the delay. */
  public SlowGateway(Duration delay) throws IOException {
    this.delay = delay;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    server.createContext(PATH, this::receive);
    server.start();
  }

  public URI uri() {
    return URI.create("http://localhost:" + server.getAddress().getPort() + PATH);
  }

  /** Applies to the calls that arrive from now on. */
  public synchronized void behave(Behaviour next) {
    behaviour = next;
  }

  /** Lets the stalled calls go on, whether or not their callers are still there. */
  public synchronized void resume() {
    stalled.forEach(Runnable::run);
    stalled.clear();
  }

  public synchronized int stalledCalls() {
    return stalled.size();
  }

  public synchronized int calls(int orderId) {
    return callsByOrder.getOrDefault(orderId, 0);
  }

  public synchronized int charges(int orderId) {
    return chargesByOrder.getOrDefault(orderId, 0);
  }

  private synchronized void receive(HttpExchange call) throws IOException {
    // The server drops a kept-alive connection whose request was not read to its end.
    call.getRequestBody().transferTo(OutputStream.nullOutputStream());
    int orderId = Integer.parseInt(call.getRequestURI().getPath().substring(PATH.length()));
    String key = call.getRequestHeaders().getFirst("Idempotency-Key");
    callsByOrder.merge(orderId, 1, Integer::sum);
    switch (behaviour) {
      case APPROVE:
        answer(call, decide(orderId, key, APPROVED));
        break;
      case DECLINE:
        answer(call, decide(orderId, key, DECLINED));
        break;
      case STALL_BEFORE_CHARGING:
        stalled.add(() -> answer(call, decide(orderId, key, APPROVED)));
        break;
      case STALL_AFTER_CHARGING:
        stall(call, decide(orderId, key, APPROVED));
        break;
      case STALL_AFTER_DECLINING:
        stall(call, decide(orderId, key, DECLINED));
        break;
      case FAIL_BEFORE_CHARGING:
        answer(call, 500);
        break;
      case FAIL_AFTER_CHARGING:
        decide(orderId, key, APPROVED);
        answer(call, 500);
        break;
    }
  }

  private int decide(int orderId, @Nullable String key, int decision) {
    Integer earlier = key == null ? null : decisionByKey.putIfAbsent(key, decision);
    if (earlier != null) {
      return earlier;
    }
    if (decision == APPROVED) {
      chargesByOrder.merge(orderId, 1, Integer::sum);
    }
    return decision;
  }

  private void stall(HttpExchange call, int status) {
    stalled.add(() -> answer(call, status));
  }

  private void answer(HttpExchange call, int status) {
    Future<?> unused =
        answers.schedule(
            () -> {
              try {
                call.sendResponseHeaders(status, -1);
              } catch (IOException callerGone) {
                // The charge stands, as it would at a real provider.
              } finally {
                call.close();
              }
            },
            delay.toNanos(),
            TimeUnit.NANOSECONDS);
  }

  @Override
  public void close() {
    server.stop(0);
    answers.shutdownNow();
  }
}
