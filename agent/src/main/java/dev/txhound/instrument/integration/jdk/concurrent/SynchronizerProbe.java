package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldPath;

/** Latches, semaphores and phasers. */
public final class SynchronizerProbe {
  private static final String LATCH = "java.util.concurrent.CountDownLatch";
  private static final String SEMAPHORE = "java.util.concurrent.Semaphore";
  private static final String PHASER = "java.util.concurrent.Phaser";
  private static final FieldPath PERMITS = new FieldPath("sync.state");

  private SynchronizerProbe() {}

  public static void declare(WorkHooks on) {
    on.wakes.signals(in(LATCH, "countDown("));
    on.waits.awaitsResult(in(LATCH, "await("));
    on.wakes.signals(in(PHASER, "arrive").neverFired());
    on.waits.awaitsResult(in(PHASER, "arriveAndAwaitAdvance(", "awaitAdvance"));

    // One that is made with permits limits something, and whoever releases it only gives one back.
    WeakIdentityMap<Boolean> signals = new WeakIdentityMap<>();
    on.hooks.add(
        in(SEMAPHORE, "<init>(").neverFired(),
        (thread, made, none) -> {
          if (made != null && PERMITS.number(made) <= 0) {
            signals.put(made, true);
          }
          return null;
        });
    on.hooks.addUnlessIdle(
        in(SEMAPHORE, "release(").neverFired(),
        (thread, semaphore, none) -> {
          if (signals.get(semaphore) != null) {
            on.wakes.signal(thread, semaphore);
          }
          return null;
        });
    on.waits.acquires(
        in(SEMAPHORE, "acquire", "tryAcquire(J", "tryAcquire(IJ"),
        semaphore -> signals.get(semaphore) != null);
  }
}
