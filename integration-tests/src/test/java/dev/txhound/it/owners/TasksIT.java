package dev.txhound.it.owners;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Steps.agentSaysOpen;
import static dev.txhound.it.support.Steps.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDataMap;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.TriggerBuilder;
import org.quartz.impl.DirectSchedulerFactory;

/** A transaction stays with the task that used it last, and not with that task's thread. */
@Tag("jdk")
class TasksIT {
  @Test
  void onAnyExecutorTheNextTaskIsFreeUntilItUsesTheConnection() throws Exception {
    boolean hasJava17 = Jvm.version() >= 17;
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  List<Executor> executors =
                      new ArrayList<>(
                          List.of(
                              Executors.newSingleThreadExecutor(),
                              Executors.newSingleThreadScheduledExecutor(),
                              new ForkJoinPool(1),
                              new DefaultEventExecutor(),
                              new HomeMade(),
                              onTimer(new Timer()),
                              OfQuartz.start()));
                  if (hasJava17) {
                    executors.add(OfJetty.start());
                    executors.add(OfJBoss.start());
                  }
                  for (Executor executor : executors) {
                    threeTasksOn(executor);
                  }
                });
    assertThat(run.findings())
        .extracting(finding -> finding.get("rule").asText())
        .containsOnly(Run.FILE);
  }

  private static void threeTasksOn(Executor executor) throws Exception {
    try (Connection c = Db.Kind.H2.connect()) {
      c.setAutoCommit(false);
      String name = executor.getClass().getName();
      assertThat(isOpenAfter(executor, () -> update(c))).as("the first task of " + name).isTrue();
      assertThat(isOpenAfter(executor, () -> {})).as("a bystander on " + name).isFalse();
      assertThat(isOpenAfter(executor, () -> update(c))).as("a later user on " + name).isTrue();
      assertThat(isOpenAfter(executor, c::commit)).as("after the commit on " + name).isFalse();
    }
  }

  private static Executor onTimer(Timer timer) {
    return task ->
        timer.schedule(
            new TimerTask() {
              @Override
              public void run() {
                task.run();
              }
            },
            0);
  }

  /**
   * Hands over a bare {@code Runnable}, so that only its executor shows where it begins and ends.
   */
  private static boolean isOpenAfter(Executor executor, Scenario step) throws Exception {
    CompletableFuture<Boolean> open = new CompletableFuture<>();
    executor.execute(
        () -> {
          try {
            step.run();
            open.complete(agentSaysOpen());
          } catch (Exception | AssertionError e) {
            open.completeExceptionally(e);
          }
        });
    return open.get();
  }

  @Test
  void aTaskThatTheHolderRunsItselfIsInItsTransactionAndDoesNotTakeThatAway() throws Exception {
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  inTransaction(
                      c,
                      () -> {
                        FutureTask<Boolean> task =
                            new FutureTask<>(
                                () -> agentSaysOpen() && c.createStatement().execute("SELECT 1"));
                        task.run();
                        assertThat(task.get()).isTrue();
                        assertThat(agentSaysOpen()).isTrue();
                      });
                  assertThat(agentSaysOpen()).isFalse();
                });
    assertThat(run.findings()).isNotEmpty();
  }

  /** That pool clears its threads' thread-locals after each task. */
  @Test
  void aCollectionInTheMiddleOfATaskOfTheCommonPoolLosesNothing() throws Exception {
    Run run =
        Jvm.withAgent("mode=block")
            .flags("-Djava.util.concurrent.ForkJoinPool.common.parallelism=1")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  c.setAutoCommit(false);
                  for (int i = 0; i < 10; i++) {
                    Scenario collects =
                        () -> {
                          update(c);
                          System.gc();
                        };
                    assertThat(isOpenAfter(ForkJoinPool.commonPool(), collects)).isTrue();
                    c.commit();
                  }
                });
    assertThat(run.onlyFinding(Run.FILE).get("count").asInt()).isEqualTo(10);
  }

  @Test
  void aLongTransactionThatATaskLeftIsNotShownWithTheThreadsNextTask() throws Exception {
    Run run =
        Jvm.withAgent("long=2s")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  c.setAutoCommit(false);
                  Executor thread = Executors.newSingleThreadExecutor();
                  FutureTask<Boolean> opens =
                      new FutureTask<>(() -> c.createStatement().execute("SELECT 1"));
                  thread.execute(opens);
                  opens.get();
                  await(() -> Steps.isLogged(LONG));
                  c.commit();
                });
    assertThat(run.onlyFinding(LONG).toString())
        .contains("its task has ended")
        .doesNotContain("getTask");
  }

  private static final class HomeMade implements Executor {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();

    HomeMade() {
      new Loop().start();
    }

    @Override
    public void execute(Runnable task) {
      queue.add(task);
    }

    private final class Loop extends Thread {
      @Override
      public void run() {
        try {
          while (true) {
            queue.take().run();
          }
        } catch (InterruptedException stopped) {
          // The program is ending.
        }
      }
    }
  }

  /** This and the next stand apart, since Java 11 cannot load them. */
  private static final class OfJBoss {
    static Executor start() {
      return new EnhancedQueueExecutor.Builder().setCorePoolSize(1).setMaximumPoolSize(1).build();
    }
  }

  private static final class OfJetty {
    static Executor start() throws Exception {
      QueuedThreadPool pool = new QueuedThreadPool(1, 1);
      pool.setReservedThreads(0);
      pool.start();
      return pool;
    }
  }

  public static final class OfQuartz implements Job {
    static Executor start() throws SchedulerException {
      DirectSchedulerFactory.getInstance().createVolatileScheduler(1);
      Scheduler scheduler = DirectSchedulerFactory.getInstance().getScheduler();
      scheduler.start();
      return task -> schedule(scheduler, task);
    }

    private static void schedule(Scheduler scheduler, Runnable task) {
      try {
        scheduler.scheduleJob(
            JobBuilder.newJob(OfQuartz.class)
                .setJobData(new JobDataMap(Map.of("task", task)))
                .build(),
            TriggerBuilder.newTrigger().build());
      } catch (SchedulerException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void execute(JobExecutionContext context) {
      ((Runnable) context.getMergedJobDataMap().get("task")).run();
    }
  }
}
