package dev.txhound.boot;

import dev.txhound.log.Problems;
import dev.txhound.rules.Overseer;
import dev.txhound.track.Tracker;
import dev.txhound.weave.SelfTest;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The agent's own thread, which does all that the host's threads must not wait for. */
final class Housekeeper {
  private static final long ROUND_MILLIS = 100;

  /** The longest that a stalled disk or console may hold up the JVM's exit. */
  private static final long EXIT_PATIENCE_MILLIS = 5000;

  @FunctionalInterface
  private interface Chore {
    void run() throws Exception;
  }

  private final Tracker tracker;
  private final Overseer overseer;
  private final Recorder recorder;
  private final Problems problems;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final CountDownLatch stopped = new CountDownLatch(1);

  Housekeeper(Tracker tracker, Overseer overseer, Recorder recorder, Problems problems) {
    this.tracker = tracker;
    this.overseer = overseer;
    this.recorder = recorder;
    this.problems = problems;
  }

  void start(SelfTest selfTest) {
    new AgentThreads("txhound").newThread(() -> work(selfTest)).start();
  }

  private void work(SelfTest selfTest) {
    Chore inspect = () -> tracker.forEachOpen(overseer::inspectOpen);
    attempt(recorder::open);
    attempt(selfTest::findMissingClasses);
    while (stopping.getCount() > 0) {
      attempt(inspect);
      attempt(recorder::record);
      attempt(selfTest::proveReady);
      awaitQuietly(stopping, ROUND_MILLIS);
    }
    attempt(inspect);
    attempt(tracker::endAll);
    attempt(selfTest::proveReady);
    attempt(recorder::close);
    stopped.countDown();
  }

  private void attempt(Chore chore) {
    try {
      chore.run();
    } catch (Throwable fault) {
      problems.fault(fault);
    }
  }

  /** Returns once everything is written. */
  void stop() {
    stopping.countDown();
    // An interrupt that the exiting thread brings along must not cut the wait short.
    boolean unused = Thread.interrupted();
    awaitQuietly(stopped, EXIT_PATIENCE_MILLIS);
  }

  private static void awaitQuietly(CountDownLatch latch, long millis) {
    try {
      boolean unused = latch.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException byTheHost) {
      // Some hosts interrupt every thread they find. The agent's work goes on.
    }
  }
}
