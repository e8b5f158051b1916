package com.example.shop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.LoggerFactory;

/** Settles the orders that a crash or a silent gateway left in {@code pending_payment}. */
final class Sweeper implements AutoCloseable {
  /** A batch is sent all at once, so that one timeout bounds how long its claim is needed. */
  private static final int BATCH = 16;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService callers = Executors.newCachedThreadPool();
  private final Payments payments;
  private final Checkout checkout;
  private final Duration retryAfter;

  Sweeper(Payments payments, Checkout checkout, Duration retryAfter) {
    this.payments = payments;
    this.checkout = checkout;
    this.retryAfter = retryAfter;
  }

  void start() {
    long pause = Math.max(1, retryAfter.toMillis() / 4);
    Future<?> unused = timer.scheduleWithFixedDelay(this::sweep, 0, pause, MILLISECONDS);
  }

  private void sweep() {
    try {
      List<Payment> batch;
      do {
        batch = payments.claim(retryAfter, BATCH);
        finishAll(batch);
      } while (batch.size() == BATCH);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    } catch (SQLException | ExecutionException | RuntimeException e) {
      // An exception that got out would end the schedule.
      LoggerFactory.getLogger(Sweeper.class).warn("the sweep failed: {}", e.toString());
    }
  }

  private void finishAll(List<Payment> batch) throws InterruptedException, ExecutionException {
    List<Callable<OrderStatus>> calls = new ArrayList<>();
    for (Payment payment : batch) {
      calls.add(() -> checkout.finish(payment));
    }
    for (Future<OrderStatus> call : callers.invokeAll(calls)) {
      call.get();
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    callers.shutdownNow();
  }
}
