package dev.txhound.watch.zombie;

import dev.txhound.log.Problems;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Gives each cancel a thread of its own, so that a slow one delays no other. */
public final class CancelThreads {
  /** What is done on such a thread. */
  @FunctionalInterface
  public interface Stop {
    void run() throws Exception;
  }

  private static final long IDLE_SECONDS = 2;
  private static final int MAX_THREADS = 64;

  private final Executor threads;
  final Problems problems;

  public CancelThreads(ThreadFactory factory, Problems problems) {
    this.threads =
        new ThreadPoolExecutor(
            0, MAX_THREADS, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), factory);
    this.problems = problems;
  }

  /** False if there is no thread to be had now. */
  boolean start(Stop stop) {
    try {
      threads.execute(() -> run(stop));
      return true;
    } catch (RejectedExecutionException | OutOfMemoryError allBusy) {
      return false;
    }
  }

  /** For a stop that nobody will try again. */
  void startOrSay(Stop stop) {
    if (!start(stop)) {
      problems.cannotStop("too many cancels were under way");
    }
  }

  private void run(Stop stop) {
    try {
      stop.run();
    } catch (UnsafeToStop unsafe) {
      problems.cannotStop(String.valueOf(unsafe.getMessage()));
    } catch (Exception | LinkageError e) {
      problems.cannotStop(e);
    }
  }
}
