package com.example.demo;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * One stream of open-loop requests. Each is sent when it is due, whatever became of those before
 * it, and its latency counts from then, so a stall cannot hide by slowing the sender.
 */
final class Requests {
  final int count;
  private final double perSecond;
  private final Histogram latencyMicros = new Histogram(3);
  private final CountDownLatch unanswered;
  private int timeouts;
  private int otherFailures;

  Requests(double perSecond, Duration length) {
    this.perSecond = perSecond;
    count = (int) Math.ceil(perSecond * length.toMillis() / 1000);
    unanswered = new CountDownLatch(count);
  }

  /** The sender takes a request's number, from 0, and gives its status code. */
  void schedule(ScheduledExecutorService timer, IntFunction<CompletableFuture<Integer>> sender) {
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      int number = i;
      long due = start + (long) (i * 1e9 / perSecond);
      Runnable send = () -> track(sender.apply(number), due);
      Future<?> unused = timer.schedule(send, due - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
  }

  private void track(CompletableFuture<Integer> reply, long due) {
    Future<?> unused = reply.whenComplete((status, failure) -> record(due, status));
  }

  private synchronized void record(long due, @Nullable Integer status) {
    latencyMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - due));
    if (status != null && status == 504) {
      timeouts++;
    } else if (status == null || status != 200) {
      otherFailures++;
    }
    unanswered.countDown();
  }

  boolean awaitAnswers(Duration patience) throws InterruptedException {
    return unanswered.await(patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Of all requests, the failed ones too. */
  synchronized double latencyMillis(double percentile) {
    return latencyMicros.getValueAtPercentile(percentile) / 1000.0;
  }

  /** The 504s. */
  synchronized int timeouts() {
    return timeouts;
  }

  /** Any other status but 200, and broken connections. */
  synchronized int otherFailures() {
    return otherFailures;
  }
}
