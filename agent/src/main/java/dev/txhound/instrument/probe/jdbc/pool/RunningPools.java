package dev.txhound.instrument.probe.jdbc.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.support.library.Libraries;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.verdict.NeverReported;
import java.sql.Driver;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Stream;

/**
 * Finds the pools and drivers of a program that was running before the agent. A pool whose every
 * borrower is stuck calls no hook, but its own threads still lead to it.
 */
public final class RunningPools {
  private static final FieldReader OUTER = new FieldReader("this$0");
  private static final List<FieldPath> EXECUTOR_OF_THREAD =
      List.of(new FieldPath("target.this$0"), new FieldPath("holder.task.this$0"));

  private RunningPools() {}

  public static void find(
      Collection<Thread> threads,
      Class<?>[] loaded,
      KnownPools pools,
      NeverReported neverReported,
      Libraries libraries) {
    for (Class<?> type : loaded) {
      if (Driver.class.isAssignableFrom(type)
          && !type.isInterface()
          && !libraries.has(Role.POOL, type)) {
        neverReported.learnDriverPackage(type);
      }
    }
    List<FieldPath> fromTask =
        pools.layouts.values().stream()
            .filter(layout -> !layout.fromScheduledTask.isEmpty())
            .map(layout -> new FieldPath(layout.fromScheduledTask))
            .collect(toList());
    threads.stream()
        .flatMap(
            thread ->
                Stream.concat(
                    Stream.ofNullable(OUTER.read(thread)),
                    scheduledOn(thread)
                        .flatMap(task -> fromTask.stream().map(path -> path.read(task)))))
        .filter(source -> source != null && pools.layoutOf(source.getClass()) != PoolLayout.UNKNOWN)
        .forEach(source -> pools.of(requireNonNull(source)));
  }

  private static Stream<Runnable> scheduledOn(Thread thread) {
    return EXECUTOR_OF_THREAD.stream()
        .map(path -> path.read(thread))
        .filter(executor -> executor instanceof ScheduledThreadPoolExecutor)
        .flatMap(
            executor ->
                ((ScheduledThreadPoolExecutor) requireNonNull(executor))
                    .getQueue().stream().limit(1000));
  }
}
