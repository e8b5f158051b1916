package dev.txhound.probe.handoff;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.probe.Hook;

/** New threads, platform and virtual. */
final class ThreadProbe {
  private ThreadProbe() {}

  static void declare(HandOffHooks on) {
    Hook starts =
        (thread, started, none) -> {
          on.startThread(thread, started);
          return null;
        };
    on.hooks.addForWork(in("java.lang.Thread", "start(").neverFired(), starts);
    on.awaits(in("java.lang.Thread", "join("));

    if (Runtime.version().feature() >= 19) {
      String perTask = "java.util.concurrent.ThreadPerTaskExecutor";
      on.hooks.addForWork(in("java.lang.VirtualThread", "start(").neverFired(), starts);

      on.awaits(in(perTask, "close(", "awaitTermination("));
      on.hooks.addForWork(in(perTask, "invokeAll(").neverFired(), ExecutorProbe.awaitsResults(on));
    }
  }
}
