package dev.txhound.rules;

import dev.txhound.log.Problems;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Gives each cancel a thread of its own, so that a slow one delays no other. */
public final class Stoppers {
  /** What is done on such a thread. */
  @FunctionalInterface
  public interface Stop {
    void run() throws Exception;
  }

  private static final long IDLE_SECONDS = 2;

  private final Executor threads;
  private final Problems problems;

  public Stoppers(ThreadFactory factory, Problems problems) {
    this.threads =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            factory);
    this.problems = problems;
  }

  void start(Stop stop) {
    threads.execute(
        () -> {
          try {
            stop.run();
          } catch (Exception | LinkageError e) {
            problems.cannotStop(e);
          }
        });
  }
}
