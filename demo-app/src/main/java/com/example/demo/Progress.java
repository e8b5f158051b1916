package com.example.demo;

import java.time.Duration;

/** Prints the pool's state now and then, in whole lines, since Maven passes on nothing less. */
final class Progress implements LoadRun.Watcher {
  private static final int LINES = 5;
  private static final int BAR_WIDTH = 20;

  private final int poolSize;
  private final Duration step;
  private Duration next;

  Progress(int poolSize, Duration runLength) {
    this.poolSize = poolSize;
    step = Duration.ofSeconds(Math.max(1, runLength.toSeconds() / LINES));
    next = step;
  }

  @Override
  public void saw(PoolUse pool, Duration elapsed, int timeouts) {
    if (elapsed.compareTo(next) < 0) {
      return;
    }
    next = step.plusSeconds(elapsed.toSeconds());
    int filled = Math.min(BAR_WIDTH, (pool.inUse * BAR_WIDTH + poolSize - 1) / poolSize);
    System.out.printf(
        "  %3d s  [%s%s]  %3d of %d in use  %4d waiting  %5d timed out%n",
        elapsed.toSeconds(),
        "#".repeat(filled),
        ".".repeat(BAR_WIDTH - filled),
        pool.inUse,
        poolSize,
        pool.waiting,
        timeouts);
  }
}
