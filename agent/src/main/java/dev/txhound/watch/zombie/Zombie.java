package dev.txhound.watch.zombie;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.zombie.Cancellations.Reason;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What the watch knows about one statement or call that it has had reason to look at. */
final class Zombie {
  /** A cancel that overtakes its statement on the way to the server is lost, and is sent again. */
  private static final long FIRST_RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  final CallStack stack;

  /** Deliberate, or a driver's own: neither reported nor stopped. */
  final boolean excused;

  /** Why its caller is gone; null if that is still there. */
  @Nullable Reason callerLeft;

  /** Whether that is sure enough to stop it for. */
  boolean surelyLeft;

  volatile @Nullable Reason stoppedFor;
  volatile boolean unstoppable;

  private final AtomicLong bookedUntilNanos = new AtomicLong();
  private volatile @Nullable LongConsumer account;
  private volatile CountDownLatch stopInFlight = new CountDownLatch(0);
  private long retryNanos;
  private long pauseNanos;

  Zombie(CallStack stack, boolean excused) {
    this.stack = stack;
    this.excused = excused;
  }

  boolean isReported() {
    return account != null;
  }

  /** Its time from now on goes to the account. */
  void reported(LongConsumer itsAccount, long nowNanos) {
    bookedUntilNanos.set(nowNanos);
    account = itsAccount;
  }

  void bookUntil(long nowNanos) {
    LongConsumer reported = account;
    if (reported != null) {
      long before = bookedUntilNanos.getAndAccumulate(nowNanos, Math::max);
      reported.accept(Math.max(0, nowNanos - before));
    }
  }

  /**
   * The stop is announced before it looks whether the work still runs, and the work's end is
   * published before it looks for a stop. So either the stop does nothing, or the end waits for it.
   */
  void stop(RunningOperation operation, Reason reason, long nowNanos, CancelThreads cancelThreads) {
    String unsafe = unstoppable ? null : operation.whyNotStop();
    if (unsafe != null) {
      unstoppable = true;
      cancelThreads.problems.cannotStop(unsafe);
    }
    if (unstoppable
        || stopInFlight.getCount() > 0
        || (pauseNanos > 0 && nowNanos - retryNanos < 0)) {
      return;
    }
    pauseNanos = pauseNanos == 0 ? FIRST_RETRY_NANOS : 2 * pauseNanos;
    retryNanos = nowNanos + pauseNanos;
    CountDownLatch done = new CountDownLatch(1);
    stopInFlight = done;
    boolean started = false;
    try {
      started =
          cancelThreads.start(
              () -> {
                try {
                  if (operation.isRunning()) {
                    stoppedFor = reason;
                    if (operation.rule() == Rule.ZOMBIE_CALL) {
                      operation.cleanUpBegins();
                    }
                    operation.stop(reason);
                  }
                } catch (UnsafeToStop notSent) {
                  stoppedFor = null;
                  unstoppable = true;
                  throw notSent;
                } finally {
                  done.countDown();
                }
              });
    } finally {
      if (!started) {
        pauseNanos = 0;
        done.countDown();
      }
    }
  }

  /**
   * False if a stop is still on its way after this long. An interrupt does not shorten the wait.
   */
  boolean awaitStop(long patienceNanos) {
    long end = System.nanoTime() + patienceNanos;
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return stopInFlight.await(end - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException ofTheHost) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
