package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.work.TaskShape;
import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.instrument.weave.Operand;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Fork-join tasks, and so parallel streams and the stages of a {@code CompletableFuture}. */
public final class ForkJoinProbe {
  private static final String TASK = "java.util.concurrent.ForkJoinTask";
  private static final String POOL = "java.util.concurrent.ForkJoinPool";

  /** A CompletableFuture makes these for its own bookkeeping. */
  private static final Set<String> NEVER_RUN =
      Set.of(
          "java.util.concurrent.CompletableFuture$Signaller",
          "java.util.concurrent.CompletableFuture$CoCompletion");

  /** These only carry a {@code Runnable}, which is not set yet when the task's constructor ends. */
  private static final List<String> ADAPTERS =
      List.of(TASK + "$RunnableExecuteAction", TASK + "$AdaptedRunnableAction");

  private ForkJoinProbe() {}

  public static void declare(WorkHooks on) {
    on.hooks.addFrequent(
        in(TASK, "<init>(").neverFired().unlessIdle().inlined(), new Makes(on), true);
    Hook<Object, Runnable> adapts =
        (thread, task, carried) -> {
          // Waking a virtual thread submits one too, but hands nothing off.
          if (carried != null
              && !carried.getClass().getName().startsWith("java.lang.VirtualThread$")) {
            on.submit(thread, task, true);
          }
          return null;
        };
    for (String adapter : ADAPTERS) {
      on.hooks.addUnlessIdle(
          in(adapter, "<init>(")
              .passing(Operand.THIS, Operand.field("runnable", Runnable.class))
              .neverFired(),
          adapts);
    }
    on.submits(
        in(TASK, "fork(").neverFired(),
        (thread, task, none) -> {
          on.handOff(thread, task, false);
          return null;
        });
    on.hooks.addUnlessIdle(
        in(POOL, "execute(").passing(argument(0)).neverFired(),
        (thread, task, none) -> {
          if (task instanceof ForkJoinTask) {
            on.submit(thread, task, false);
          }
          return null;
        });
    on.runs(in(TASK, "doExec("), new Shape());
    on.wakes.signals(in(TASK, "setDone(").neverFired());
    on.waits.awaitsAndHelps(in(TASK, "join(", "get(", "invoke(", "quietlyJoin(", "quietlyInvoke("));
    on.waits.awaitsAndHelps(in(POOL, "invoke(").passing(argument(0)));
    on.waits.returnsAwaited(in(POOL, "invokeAll("));

    on.hooks.addForWork(
        in(TASK, "invokeAll(Ljava/util/concurrent/").passing(argument(0), argument(1)).neverFired(),
        (thread, first, second) -> on.waits.awaitEach(thread, new Object[] {first, second}));
    on.hooks.addForWork(
        in(TASK, "invokeAll([", "invokeAll(Ljava/util/Collection;")
            .passing(argument(0))
            .neverFired(),
        (thread, tasks, none) -> on.waits.awaitEach(thread, tasks));
  }

  private static final class Makes extends Guard {
    private final WorkHooks on;

    /** The identity hash of the last class whose objects were work. Racy: a miss costs a lookup. */
    private int lastKind;

    Makes(WorkHooks on) {
      this.on = on;
    }

    @Override
    protected boolean passes(ThreadContext thread, @Nullable Object task) {
      return task != null
          && task.getClass().hashCode() == lastKind
          && on.handOffByGuess(thread, task);
    }

    @Override
    protected Hook.@Nullable Exit enter(
        ThreadContext thread, @Nullable Object task, @Nullable Object none) {
      if (task != null && isWork(task.getClass())) {
        on.handOff(thread, task, true);
      }
      return null;
    }

    private boolean isWork(Class<?> type) {
      if (type.hashCode() == lastKind) {
        return true;
      }
      boolean isWork = !NEVER_RUN.contains(type.getName()) && !ADAPTERS.contains(type.getName());
      lastKind = isWork ? type.hashCode() : lastKind;
      return isWork;
    }
  }

  private static final class Shape implements TaskShape {
    /** A stream waits for its root task only, which the others complete. */
    @Override
    public @Nullable Object resultOf(Object task) {
      return task instanceof CountedCompleter ? ((CountedCompleter<?>) task).getRoot() : null;
    }
  }
}
