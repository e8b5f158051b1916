package dev.txhound.it.starvation;

import static dev.txhound.it.support.Db.backends;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.ZOMBIE_QUERY;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.support.Steps.isLogged;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query whose future was given up is a zombie. Each waits for one lock of the test's. */
@Tag("jdk")
@ShortClassPath
class AbandonedFuturesIT {
  private static final List<String> GIVEN_UP = List.of("cancelled", "timedOut", "defaulted");
  private static final List<String> DOUBTFUL =
      List.of("stageTimedOut", "stageDefaulted", "toRunOn");
  private static final int SHAPES = 11;

  private static final class Shapes {
    final ScheduledExecutorService threads = Executors.newScheduledThreadPool(SHAPES);
    final CountDownLatch ended = new CountDownLatch(SHAPES);
    final long lock = ProcessHandle.current().pid();

    /** Takes the shape's own call, so that each is a site. */
    void connected(Query query) {
      try (Connection c = Db.postgres()) {
        query.run(c.prepareStatement("SELECT pg_advisory_lock_shared(" + lock + ")"));
      } catch (SQLException e) {
        System.out.println(e.getSQLState());
      }
      ended.countDown();
    }

    CompletableFuture<Void> start(Query query) {
      return CompletableFuture.runAsync(() -> connected(query), threads);
    }

    Runnable cancelled() {
      Future<?> future = start(query -> query.execute());
      return () -> future.cancel(true);
    }

    Runnable timedOut() {
      CompletableFuture<Void> future = start(query -> query.execute());
      return () -> future.orTimeout(1, MILLISECONDS);
    }

    Runnable defaulted() {
      CompletableFuture<Void> future = start(query -> query.execute());
      return () -> future.completeOnTimeout(null, 1, MILLISECONDS);
    }

    Runnable stageTimedOut() {
      CompletableFuture<?> stage = start(query -> query.execute()).thenApply(none -> 1);
      return () -> stage.orTimeout(1, MILLISECONDS);
    }

    Runnable stageDefaulted() {
      CompletableFuture<Integer> stage = start(query -> query.execute()).thenApply(none -> 1);
      return () -> stage.completeOnTimeout(0, 1, MILLISECONDS);
    }

    Runnable toRunOn() {
      Future<?> task = threads.submit(() -> connected(query -> query.execute()));
      return () -> task.cancel(false);
    }

    Runnable stillWantedByAnother() {
      CompletableFuture<Void> future = start(query -> query.execute());
      Future<?> unused = future.thenApply(none -> 1);
      return () -> future.thenApply(none -> 2).cancel(true);
    }

    Runnable afterItsSourceCompleted() {
      Future<?> unused =
          CompletableFuture.runAsync(() -> {}, threads)
              .thenRunAsync(() -> connected(query -> query.execute()), threads);
      return () -> {};
    }

    Runnable afterItsSourceWasCancelled() {
      CompletableFuture<Void> source = new CompletableFuture<>();
      Future<?> unused =
          source.whenComplete((none, failure) -> connected(query -> query.execute()));
      threads.execute(() -> source.cancel(true));
      return () -> {};
    }

    Runnable periodic() {
      Future<?> job =
          threads.scheduleWithFixedDelay(
              () -> connected(query -> query.execute()), 0, 600_000, MILLISECONDS);
      return () -> job.cancel(false);
    }

    Runnable polled() {
      Future<?> future = start(query -> query.execute());
      return () ->
          assertThatThrownBy(() -> future.get(1, MILLISECONDS))
              .isInstanceOf(TimeoutException.class);
    }

    List<Runnable> startAll() {
      return List.of(
          cancelled(),
          timedOut(),
          defaulted(),
          stageTimedOut(),
          stageDefaulted(),
          toRunOn(),
          stillWantedByAnother(),
          afterItsSourceCompleted(),
          afterItsSourceWasCancelled(),
          periodic(),
          polled());
    }
  }

  private interface Query {
    void run(PreparedStatement statement) throws SQLException;
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "cancel"})
  void onlyThoseThatNobodyWantsAreZombiesAndOnlyTheSureOnesAreStopped(String zombies)
      throws Exception {
    int stopped = zombies.equals("cancel") ? GIVEN_UP.size() : 0;
    List<String> expected = new ArrayList<>(GIVEN_UP);
    expected.addAll(DOUBTFUL);
    Run run =
        Jvm.withAgent("zombies=" + zombies)
            .run(
                () -> {
                  Shapes shapes = new Shapes();
                  try (Connection gate = Db.postgres()) {
                    inBackground(() -> sql(gate, "SELECT pg_advisory_lock(" + shapes.lock + ")"))
                        .get();
                    List<Runnable> givingUp = shapes.startAll();
                    await(() -> backends("wait_event = 'advisory'") == SHAPES);
                    givingUp.forEach(Runnable::run);
                    for (String shape : expected) {
                      await(() -> isLogged(shape));
                    }
                    await(() -> shapes.ended.getCount() == SHAPES - stopped);
                    Thread.sleep(300);
                  }
                  shapes.ended.await();
                  shapes.threads.shutdown();
                });
    assertThat(run.findings())
        .extracting(one -> Run.method(one.get("site")))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(run.findings()).allMatch(one -> one.get("rule").asText().equals(ZOMBIE_QUERY));
    assertThat(run.err)
        .contains("its future was cancelled or timed out")
        .doesNotContain("was interrupted");
    assertThat(run.out.lines()).hasSize(stopped).allMatch("57014"::equals);
    assertThat(run.rows("cancellations"))
        .allMatch(row -> row.get("cause").asText().equals("interrupt"));
    assertThat(run.rows("cancellations").stream().mapToInt(row -> row.get("count").asInt()).sum())
        .isEqualTo(stopped);
  }
}
