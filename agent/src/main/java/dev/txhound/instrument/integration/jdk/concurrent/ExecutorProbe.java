package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.FieldReader;
import java.util.List;
import java.util.concurrent.Future;

/**
 * The JDK's thread pools, the tasks of any other executor, and {@code FutureTask} wherever it runs.
 */
public final class ExecutorProbe {
  private static final String POOL = "java.util.concurrent.ThreadPoolExecutor";
  private static final String TASK = "java.util.concurrent.FutureTask";
  private static final FieldReader FIRST_TASK = new FieldReader("firstTask");

  private ExecutorProbe() {}

  public static void declare(WorkHooks on) {
    on.wraps(in(TASK, "<init>(").passing(argument(0)));
    on.hooks.addUnlessIdle(
        in(TASK, "<init>(").neverFired(),
        (thread, task, none) -> {
          on.submit(thread, task, true);
          return null;
        });
    on.wakes.submits(
        HookPoint.inClassesWith(List.of("(Ljava/lang/Runnable;)V"), "execute(Ljava/lang/Runnable;)")
            .passing(argument(0)));
    on.runs(HookPoint.whereExecutorsRunTasks());
    on.runs(in(TASK, "run("));
    on.wakes.signals(in(TASK, "set(", "setException("));
    on.waits.awaitsResult(in(TASK, "get("));
    on.hooks.expectSubtypesOf("java.util.concurrent.Future");
    on.waits.awaits(
        HookPoint.inClassesWith(
            List.of("isCancelled"), "get()L", "get(JLjava/util/concurrent/TimeUnit;)L"),
        awaited -> awaited instanceof Future);
    on.waits.returnsAwaited(in("java.util.concurrent.AbstractExecutorService", "invokeAll("));
    on.submits(
        in(POOL, "execute(").passing(argument(0)),
        (thread, task, none) -> {
          on.submit(thread, task, false);
          return null;
        });
    on.waits.awaits(in(POOL, "awaitTermination("));
    // Only a timer's thread asks this, before each of its tasks.
    on.hooks.add(
        in("java.util.TaskQueue", "isEmpty(").neverFired(),
        (thread, queue, none) -> {
          on.turnTo(thread, null, null);
          return null;
        });
    // A pool's thread runs a task from one of these calls to the next.
    on.hooks.add(
        in(POOL, "runWorker(").passing(THIS, argument(0)).neverFired(),
        (thread, pool, holder) -> {
          on.turnTo(thread, FIRST_TASK.read(holder), pool);
          return (result, failure) -> on.turnTo(thread, null, null);
        });
    on.fetchesTasks(in(POOL, "getTask(").neverFired());
  }
}
