package dev.txhound.integration.jdk.concurrent;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.probe.Hook;
import dev.txhound.probe.work.WorkHooks;
import dev.txhound.weave.Operand;

/** New threads, platform and virtual, and the latches that they wait on. */
public final class ThreadProbe {
  private static final String LATCH = "java.util.concurrent.CountDownLatch";

  private ThreadProbe() {}

  public static void declare(WorkHooks on) {
    Hook<Thread, Void> starts =
        (thread, started, none) -> {
          on.startThread(thread, started);
          return null;
        };
    on.hooks.addForWork(
        in("java.lang.Thread", "start(").passing(Operand.<Thread>self()).neverFired(), starts);
    on.awaits(in("java.lang.Thread", "join("));

    on.signals(in(LATCH, "countDown("));
    on.awaits(in(LATCH, "await("));
    if (Runtime.version().feature() >= 19) {
      String perTask = "java.util.concurrent.ThreadPerTaskExecutor";
      on.hooks.addForWork(
          in("java.lang.VirtualThread", "start(").passing(Operand.<Thread>self()).neverFired(),
          starts);

      on.awaits(in(perTask, "close(", "awaitTermination("));
      on.hooks.addForWork(in(perTask, "invokeAll(").neverFired(), ExecutorProbe.awaitsResults(on));
    }
  }
}
