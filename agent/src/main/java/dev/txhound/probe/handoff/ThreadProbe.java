package dev.txhound.probe.handoff;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.THIS;
import static dev.txhound.weave.Operand.argument;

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
    on.hooks.add(in("java.lang.Thread", "start(").neverFired(), starts);
    on.awaits(in("java.lang.Thread", "join("));
    // A thread's run method may be anybody's, so its work begins with its first hook.
    on.hooks.onFirstHookOfThread(thread -> on.turnTo(thread, Thread.currentThread()));
    if (Runtime.version().feature() >= 19) {
      String perTask = "java.util.concurrent.ThreadPerTaskExecutor";
      on.hooks.add(in("java.lang.VirtualThread", "start(").neverFired(), starts);
      on.hooks.add(
          in(perTask, "start(Ljava/lang/Thread;").passing(THIS, argument(0)),
          (thread, executor, started) -> (result, failure) -> on.link(thread, executor, started));
      on.awaits(in(perTask, "close(", "awaitTermination("));
      on.hooks.add(in(perTask, "invokeAll(").neverFired(), ExecutorProbe.awaitsResults(on));
    }
  }
}
