package dev.txhound.probe.jdbc.pool;

import static java.util.Objects.requireNonNull;

import dev.txhound.reflect.FieldPath;
import dev.txhound.reflect.FieldReader;
import dev.txhound.stack.Packages;
import dev.txhound.verdict.NeverReported;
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
  private static final FieldPath HIKARI_OF_TASK = new FieldPath("callable.task.this$0.config");

  private RunningPools() {}

  public static void find(
      Collection<Thread> threads,
      Class<?>[] loaded,
      KnownPools pools,
      NeverReported neverReported) {
    for (Class<?> type : loaded) {
      if (Driver.class.isAssignableFrom(type)
          && !type.isInterface()
          && !Packages.isPool(type.getName())) {
        neverReported.learnDriverPackage(type);
      }
    }
    threads.stream()
        .flatMap(
            thread ->
                Stream.concat(
                    Stream.ofNullable(OUTER.read(thread)),
                    scheduledOn(thread).map(HIKARI_OF_TASK::read)))
        .filter(source -> source != null && PoolLayout.of(source.getClass()) != PoolLayout.POOL)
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
