package dev.txhound.boot;

import dev.txhound.live.Latches;
import dev.txhound.log.Problems;
import java.util.concurrent.CountDownLatch;

/**
 * One of the agent's threads, which does the same chores again and again. A fault costs only its
 * chore.
 */
abstract class Rounds implements Runnable {
  @FunctionalInterface
  interface Chore {
    void run() throws Exception;
  }

  final Problems problems;
  private final String name;
  private final long pauseMillis;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final CountDownLatch stopped = new CountDownLatch(1);

  Rounds(String name, long pauseMillis, Problems problems) {
    this.name = name;
    this.pauseMillis = pauseMillis;
    this.problems = problems;
  }

  abstract void round() throws Exception;

  void lastRound() throws Exception {}

  final void start() {
    new AgentThreads(name).newThread(this).start();
  }

  @Override
  public final void run() {
    Chore round = this::round;
    while (stopping.getCount() > 0) {
      attempt(round);
      Latches.await(stopping, pauseMillis);
    }
    attempt(this::lastRound);
    stopped.countDown();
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
    stopping.countDown();
    // An interrupt that an exiting thread brings along must not cut the wait short.
    boolean unused = Thread.interrupted();
    Latches.await(stopped, patienceMillis);
  }
}
