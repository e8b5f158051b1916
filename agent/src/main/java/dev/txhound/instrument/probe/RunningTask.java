package dev.txhound.instrument.probe;

import static dev.txhound.support.reflect.Reach.reach;

import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.wait.Waits;
import dev.txhound.watch.work.Tasks;
import dev.txhound.watch.zombie.RunningOperation;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds what depends on a task or a future, by looking into the JDK's futures. That is done only
 * once a client has left, a deadline has passed or a call is waited for, so a hand-off itself
 * records next to nothing.
 */
public final class RunningTask implements RequestPart.Task {
  private static final int MAX_OBJECTS = 256;

  private static final FieldReader RESULT = new FieldReader("dep");
  private static final FieldReader PERIOD = new FieldReader("period");
  private static final FieldReader FUNCTION = new FieldReader("fn");
  private static final FieldReader FIRST_STAGE = new FieldReader("stack");
  private static final FieldReader NEXT_STAGE = new FieldReader("next");
  private static final FieldReader OTHER_HALF = new FieldReader("base");

  private static final FieldPath THREAD_TARGET = new FieldPath("target");
  private static final FieldPath THREAD_TASK = new FieldPath("holder.task");

  /** The executor that a thread was started by, from Java 19 on. */
  private static final FieldReader CONTAINER = new FieldReader("container");

  private final Libraries libraries;

  private final Object task;

  // A stage forgets both as it starts to run.
  private final @Nullable Object result;
  private final @Nullable Object function;

  public RunningTask(Object task, Libraries libraries) {
    this.libraries = libraries;
    this.task = task;
    this.result = isStage(task) ? RESULT.read(task) : null;
    this.function = isStage(task) ? FUNCTION.read(task) : null;
  }

  static Tasks.Inspection inspection(Libraries libraries) {
    return new Tasks.Inspection() {
      @Override
      public RequestPart.Task running(Object task) {
        return new RunningTask(task, libraries);
      }

      @Override
      public boolean runsAgain(Object task) {
        return isStage(task) ? RESULT.read(task) != null : RunningTask.isPeriodic(task);
      }

      @Override
      public boolean isPeriodic(Object task) {
        return RunningTask.isPeriodic(task);
      }
    };
  }

  static @Nullable Object executorOf(Thread thread) {
    return CONTAINER.read(thread);
  }

  static Waits.Futures futures() {
    return new Waits.Futures() {
      @Override
      public Set<Object> dependentsOf(Object future) {
        return reach(RunningTask::dependentsOf, Integer.MAX_VALUE, future);
      }

      @Override
      public @Nullable BooleanSupplier endOf(Object future) {
        return future instanceof CompletableFuture || future instanceof FutureTask
            ? () -> isDone(future)
            : null;
      }
    };
  }

  private static boolean isPeriodic(Object task) {
    Object period = task instanceof RunnableScheduledFuture ? PERIOD.read(task) : null;
    return period instanceof Long && (Long) period != 0;
  }

  /** Null unless it is a future that can be given up, and has not been. */
  public static @Nullable Future<?> unlessDone(@Nullable Object result) {
    boolean isJdks =
        result != null
            && (result.getClass() == CompletableFuture.class || result instanceof FutureTask);
    return result != null && isJdks && !isPeriodic(result) && !isDone(result)
        ? (Future<?>) result
        : null;
  }

  /** False also where that cannot be told. Its own method may be a subclass's or a mock's. */
  public static boolean isDone(@Nullable Object future) {
    if (future instanceof CompletableFuture) {
      return Ends.OUTCOME != null && FieldReader.read(Ends.OUTCOME, future) != null;
    }
    return future instanceof FutureTask
        && Ends.STATE != null
        && !Integer.valueOf(0).equals(FieldReader.read(Ends.STATE, future));
  }

  /** By their classes, since a subclass may have a field of the same name. */
  private static final class Ends {
    static final @Nullable Field OUTCOME =
        FieldReader.declaredBy(CompletableFuture.class, "result");
    static final @Nullable Field STATE = FieldReader.declaredBy(FutureTask.class, "state");
  }

  /** Takes what {@link #unlessDone} has returned, while its task still runs. */
  public static RunningOperation.Demand demandFor(Future<?> future) {
    if (isDone(future)) {
      // Of a FutureTask, that is the request to let it run on, unless its thread is interrupted
      // too.
      return future instanceof FutureTask
          ? RunningOperation.Demand.DOUBTFUL
          : RunningOperation.Demand.GIVEN_UP;
    }
    boolean anyGaveUp = false;
    for (Object dependent : reach(RunningTask::dependentsOf, MAX_OBJECTS, future)) {
      if (dependent != future && dependent.getClass() == CompletableFuture.class) {

        if (!isDone(dependent) && FIRST_STAGE.read(dependent) == null) {
          return RunningOperation.Demand.WANTED;
        }
        // Only a timeout or a cancel completes a stage ahead of its source.
        anyGaveUp |= isDone(dependent);
      } else if (isStage(dependent)
          && !RESULT.existsIn(dependent)
          && !OTHER_HALF.existsIn(dependent)) {
        // A thread is waiting.
        return RunningOperation.Demand.WANTED;
      }
    }
    return anyGaveUp ? RunningOperation.Demand.DOUBTFUL : RunningOperation.Demand.WANTED;
  }

  private static boolean isStage(Object thing) {
    return thing instanceof CompletableFuture.AsynchronousCompletionTask;
  }

  @Override
  public boolean completes(Object awaited) {
    // Nothing ties a latch to its task, but that the task has it.
    return awaited instanceof CountDownLatch
        ? reach(RunningTask::capturedBy, MAX_OBJECTS, task, function).contains(awaited)
        : reach(RunningTask::dependentsOf, MAX_OBJECTS, task, result).contains(awaited);
  }

  @Override
  public boolean answers() {
    List<@Nullable Object> runners = new ArrayList<>(Arrays.asList(task, function));
    for (Object dependent : reach(RunningTask::dependentsOf, MAX_OBJECTS, task, result)) {
      runners.add(isStage(dependent) ? FUNCTION.read(dependent) : null);
    }
    return reach(RunningTask::capturedBy, MAX_OBJECTS, runners.toArray()).stream()
        .anyMatch(captured -> libraries.inherits(Role.MEANS_TO_ANSWER, captured.getClass()));
  }

  private static List<@Nullable Object> dependentsOf(Object thing) {
    List<@Nullable Object> dependents = new ArrayList<>();
    if (thing instanceof CompletableFuture) {
      // A stack that changes while it is read may lead in a circle.
      Set<Object> stages = Collections.newSetFromMap(new IdentityHashMap<>());
      for (Object stage = FIRST_STAGE.read(thing);
          stage != null && stages.add(stage);
          stage = NEXT_STAGE.read(stage)) {
        dependents.add(stage);
      }
    } else if (isStage(thing)) {
      dependents.add(RESULT.read(thing));
      dependents.add(OTHER_HALF.read(thing));
    } else if (thing instanceof CountedCompleter) {
      dependents.add(((CountedCompleter<?>) thing).getCompleter());
    }
    return dependents;
  }

  /** Looks into code only: through any other object, everything would be in reach. */
  private static List<@Nullable Object> capturedBy(Object thing) {
    if (thing instanceof Thread) {
      return Arrays.asList(THREAD_TARGET.read(thing), THREAD_TASK.read(thing));
    }
    Class<?> type = thing.getClass();
    boolean isCode =
        thing instanceof Runnable
            || thing instanceof Callable
            || type.isSynthetic()
            || type.isAnonymousClass();
    return isCode && !isStage(thing) ? FieldReader.valuesOf(thing, name -> true) : List.of();
  }
}
