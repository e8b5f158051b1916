package com.example.demo;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** On Ctrl-C, interrupts the thread that made it, and gives it time to stop what it started. */
final class Shutdown implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final AtomicBoolean watched = new AtomicBoolean();

  private final Thread worker = Thread.currentThread();
  private final CountDownLatch cleanedUp = new CountDownLatch(1);
  private volatile boolean begun;

  Shutdown() {
    watched.set(true);
    Runtime.getRuntime().addShutdownHook(new Thread(this::interruptAndWait));
    // An IDE's stop button ends Maven alone.
    ProcessHandle.current().parent().ifPresent(Shutdown::exitWith);
  }

  /** Whether this JVM has one, so that its resources need no hooks of their own. */
  static boolean isWatched() {
    return watched.get();
  }

  private static void exitWith(ProcessHandle parent) {
    Future<?> unused = parent.onExit().thenRun(() -> System.exit(1));
  }

  private void interruptAndWait() {
    begun = true;
    worker.interrupt();
    try {
      if (!cleanedUp.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean hasBegun() {
    return begun;
  }

  @Override
  public void close() {
    cleanedUp.countDown();
  }
}
