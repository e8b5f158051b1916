package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.instrument.weave.Operand;

/** New threads, platform and virtual, and the waits for their ends. */
public final class ThreadProbe {

  private ThreadProbe() {}

  public static void declare(WorkHooks on) {
    Hook<Thread, Void> starts =
        (thread, started, none) -> {
          on.startThread(thread, started);
          return null;
        };
    on.hooks.addForWork(
        in("java.lang.Thread", "start(").passing(Operand.<Thread>self()).neverFired(), starts);
    on.wakes.signals(in("java.lang.Thread", "exit(").neverFired());
    on.waits.awaits(in("java.lang.Thread", "join("));
    if (Runtime.version().feature() >= 19) {
      String perTask = "java.util.concurrent.ThreadPerTaskExecutor";
      on.hooks.addForWork(
          in("java.lang.VirtualThread", "start(").passing(Operand.<Thread>self()).neverFired(),
          starts);

      // Beneath a StructuredTaskScope.
      on.waits.awaits(
          in("jdk.internal.misc.ThreadFlock", "awaitAll(").passing(Operand.field("container")));
      on.waits.awaits(in(perTask, "close(", "awaitTermination("));
      on.waits.returnsAwaited(in(perTask, "invokeAll("));
    }
  }
}
