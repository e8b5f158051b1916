package com.example.gated.scheduled;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.gated.Orders;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;

class InnocentTest {
  private static final CountDownLatch REFUNDED = new CountDownLatch(1);

  @Test
  void runsWhileASchedulerRefunds() throws Exception {
    ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
    Future<?> unused = scheduler.scheduleAtFixedRate(InnocentTest::refund, 0, 60_000, MILLISECONDS);
    assertTrue(REFUNDED.await(60_000, MILLISECONDS));
    scheduler.shutdown();
  }

  private static void refund() {
    try {
      assertTrue(Orders.refund());
      REFUNDED.countDown();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
