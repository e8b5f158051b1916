package dev.txhound.instrument.boot;

import dev.txhound.log.Problems;
import dev.txhound.watch.live.Latches;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * One of the agent's threads, which does the same chores again and again. A fault costs only its
 * chore, and the pause allocates nothing, so that the thread outlives a full heap.
 */
abstract class PeriodicThread implements Runnable {
  @FunctionalInterface
  interface Chore {
    void run() throws Exception;
  }

  final Problems problems;
  private final Thread thread;
  private final long pauseNanos;
  private final Chore round = this::round;
  private final Chore pause = this::pause;
  private final Chore lastRound = this::lastRound;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile boolean stopping;

  PeriodicThread(String name, long pauseMillis, Problems problems) {
    this.thread = new AgentThreads(name).newThread(this);
    this.pauseNanos = TimeUnit.MILLISECONDS.toNanos(pauseMillis);
    this.problems = problems;
  }

  abstract void round() throws Exception;

  void lastRound() throws Exception {}

  final void start() {
    thread.start();
  }

  @Override
  public final void run() {
    while (!stopping) {
      attempt(round);
      attempt(pause);
    }
    attempt(lastRound);
    stopped.countDown();
  }

  private void pause() {
    // Some hosts interrupt every thread they find, which must not end all later pauses.
    boolean unused = Thread.interrupted();
    if (!stopping) {
      LockSupport.parkNanos(pauseNanos());
    }
  }

  long pauseNanos() {
    return pauseNanos;
  }

  /** Ends the pause. */
  final void wake() {
    LockSupport.unpark(thread);
  }

  final void attempt(Chore chore) {
    try {
      chore.run();
    } catch (Throwable fault) {
      problems.fault(fault);
    }
  }

  /** Returns after the last round, or when this time is up. */
  final void stop(long patienceMillis) {
    stopping = true;
    wake();
    // An interrupt that an exiting thread brings along must not cut the wait short.
    boolean unused = Thread.interrupted();
    Latches.await(stopped, patienceMillis);
  }
}
