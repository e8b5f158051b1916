package dev.txhound.probe.handoff;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Hook;
import dev.txhound.rules.HandedOffWork;
import java.util.concurrent.CountedCompleter;

/** Fork-join tasks, and so parallel streams and the stages of a {@code CompletableFuture}. */
final class ForkJoinProbe {
  private static final String TASK = "java.util.concurrent.ForkJoinTask";
  private static final String POOL = "java.util.concurrent.ForkJoinPool";

  private ForkJoinProbe() {}

  static void declare(HandOffHooks on) {
    on.hooks.add(
        in(TASK, "<init>(").neverFired(),
        (thread, task, none) -> {
          // Every blocking wait on a CompletableFuture makes one of these, and it runs nothing.
          if (task != null
              && !task.getClass()
                  .getName()
                  .equals("java.util.concurrent.CompletableFuture$Signaller")) {
            on.handOff(thread, task);
          }
          return null;
        });
    on.runs(in(TASK, "doExec("), ForkJoinProbe::describe);
    on.awaitsAndHelps(in(TASK, "join(", "get(", "invoke(", "quietlyJoin(", "quietlyInvoke("));
    on.awaitsAndHelps(in(POOL, "invoke(").passing(argument(0)));
    on.hooks.add(in(POOL, "invokeAll(").neverFired(), ExecutorProbe.awaitsResults(on));
    Hook awaitsArguments =
        (thread, first, second) -> {
          on.awaitEach(thread, first);
          on.awaitEach(thread, second);
          return null;
        };
    on.hooks.add(
        in(TASK, "invokeAll(Ljava/util/concurrent/").passing(argument(0), argument(1)).neverFired(),
        awaitsArguments);
    on.hooks.add(
        in(TASK, "invokeAll([", "invokeAll(Ljava/util/Collection;")
            .passing(argument(0))
            .neverFired(),
        awaitsArguments);
  }

  private static void describe(HandedOffWork work, Object task) {
    // A stream waits for its root task only, which the others complete.
    if (task instanceof CountedCompleter) {
      work.produces(((CountedCompleter<?>) task).getRoot());
    }
  }
}
