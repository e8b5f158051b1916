package dev.txhound.watch.live;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waiting, on the agent's own threads. */
public final class Latches {
  private Latches() {}

  /** Some hosts interrupt every thread they find, which only ends this wait early. */
  public static void await(CountDownLatch latch, long millis) {
    try {
      boolean unused = latch.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException byTheHost) {
      // The agent's work goes on.
    } catch (OutOfMemoryError noRoomToQueue) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
  }
}
