package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Work on other threads counts if the transaction's holder waits for it, and only then. */
@Tag("jdk")
@ShortClassPath("com/google/guava")
class HandOffsIT {
  @AutoClose private final Remote remote = new Remote();

  /** Each way is a method of its own, and so a finding of its own. */
  @SuppressWarnings({"FutureReturnValueIgnored", "UnusedMethod"})
  private static final class Awaited {
    final ExecutorService pool = Executors.newFixedThreadPool(2);
    final Runnable call;

    Awaited(String url) {
      call = () -> pay(url);
    }

    void future() throws Exception {
      pool.submit(call).get();
    }

    void futureThatIsDoneAlready() throws Exception {
      Future<?> future = pool.submit(call);
      await(future::isDone);
      future.get();
    }

    void invokeAll() throws Exception {
      pool.invokeAll(List.of(Executors.callable(call), Executors.callable(call)));
    }

    void completionService() throws Exception {
      CompletionService<Boolean> service = new ExecutorCompletionService<>(pool);
      service.submit(call, true);
      service.take().get();
    }

    void scheduled() throws Exception {
      Executors.newSingleThreadScheduledExecutor().schedule(call, 1, TimeUnit.MILLISECONDS).get();
    }

    void guavaFuture() throws Exception {
      MoreExecutors.listeningDecorator(pool).submit(call).get();
    }

    void latch() throws Exception {
      CountDownLatch done = new CountDownLatch(1);
      pool.execute(
          () -> {
            call.run();
            done.countDown();
          });
      done.await();
    }

    void termination() throws Exception {
      ExecutorService own = Executors.newCachedThreadPool();
      own.execute(call);
      own.shutdown();
      assertThat(own.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    void thread() throws Exception {
      Thread thread = new Thread(call);
      thread.start();
      thread.join();
    }

    void nested() throws Exception {
      pool.submit(() -> pool.submit(call).get()).get();
    }

    void stages() {
      CompletableFuture.allOf(
              CompletableFuture.runAsync(() -> {}).thenRunAsync(call, pool).thenApply(none -> 1))
          .join();
    }

    void stageOnAFutureThatIsDoneAlready() throws Exception {
      CompletableFuture<Void> first = CompletableFuture.runAsync(call, pool);
      await(first::isDone);
      first.thenApply(none -> 1).join();
    }

    void composed() {
      CompletableFuture.completedFuture(1)
          .thenCompose(one -> CompletableFuture.runAsync(call))
          .join();
    }

    void completedByHand() {
      CompletableFuture<Integer> result = new CompletableFuture<>();
      pool.execute(
          () -> {
            call.run();
            result.complete(1);
          });
      result.join();
    }

    void allOfWhileItRuns() {
      CompletableFuture<Void> go = new CompletableFuture<>();
      CompletableFuture<Void> all = CompletableFuture.allOf(go, go.thenRunAsync(call, pool), go);
      go.complete(null);
      all.join();
    }

    void composedLater() {
      CompletableFuture<Void> go = new CompletableFuture<>();
      CompletableFuture<Void> composed =
          go.thenCompose(none -> CompletableFuture.runAsync(call, pool));
      go.complete(null);
      composed.join();
    }

    void anyOf() {
      CompletableFuture.anyOf(new CompletableFuture<>(), CompletableFuture.runAsync(call)).join();
    }

    /** As the tasks of a stream do. */
    void taskThatForksItselfAgain() throws Exception {
      CountDownLatch done = new CountDownLatch(1);
      new ForkJoinPool(1)
          .execute(
              new CountedCompleter<Void>() {
                private boolean ranBefore;

                @Override
                public void compute() {
                  if (ranBefore) {
                    call.run();
                    done.countDown();
                  } else {
                    ranBefore = true;
                    fork();
                  }
                }
              });
      done.await();
    }

    void forkJoinInvokeAll() throws Exception {
      new ForkJoinPool(2)
          .submit(
              () -> ForkJoinTask.invokeAll(ForkJoinTask.adapt(() -> {}), ForkJoinTask.adapt(call)))
          .get();
    }

    void forkJoin() throws Exception {
      ForkJoinTask<?> task = new ForkJoinPool(2).submit(call);
      await(task::isDone);
      task.join();
    }

    void parallelStream() {
      IntStream.range(0, 16).parallel().forEach(i -> call.run());
    }
  }

  static void pay(String url) {
    try {
      get(url);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Method> ways(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> !method.isSynthetic())
        .collect(toList());
  }

  private static void outsideThenInsideEach(Object ways) throws Exception {
    try (HikariDataSource pool = Db.Kind.H2.pool(true)) {
      for (Method way : ways(ways.getClass())) {
        way.setAccessible(true);
        way.invoke(ways);
        try (Connection c = pool.getConnection()) {
          c.setAutoCommit(false);
          way.invoke(ways);
          c.commit();
        }
      }
    }
  }

  @Test
  void everyWayToWaitIsOneFinding() throws Exception {
    String url = remote.http();
    Run run = Jvm.withAgent().run(() -> outsideThenInsideEach(new Awaited(url)));
    assertThat(run.findings()).allMatch(finding -> finding.get("count").asInt() == 1);
    assertThat(run.findings())
        .extracting(finding -> Run.method(finding.get("via")))
        .containsExactlyInAnyOrderElementsOf(
            ways(Awaited.class).stream().map(Method::getName).collect(toList()));
  }

  /** Each call ends inside the transaction, which is the closest that these get to a finding. */
  @SuppressWarnings({"FutureReturnValueIgnored", "UnusedMethod"})
  private static final class NotAwaited {
    final ExecutorService pool = Executors.newSingleThreadExecutor();
    final Runnable call;

    NotAwaited(String url) {
      call = () -> pay(url);
    }

    void forgotten() throws Exception {
      await(pool.submit(call)::isDone);
    }

    void anotherTaskOfTheSameThreadIsAwaited() throws Exception {
      pool.submit(call);
      pool.submit(() -> {}).get();
    }

    void onlyItsStartIsAwaited() throws Exception {
      CountDownLatch started = new CountDownLatch(1);
      Future<?> task =
          pool.submit(
              () -> {
                started.countDown();
                call.run();
              });
      started.await();
      await(task::isDone);
    }

    void onlyAnEarlierStageIsAwaited() throws Exception {
      CountDownLatch staged = new CountDownLatch(1);
      CompletableFuture<Void> first =
          CompletableFuture.runAsync(() -> Uninterruptibles.awaitUninterruptibly(staged), pool);
      CompletableFuture<Void> second = first.thenRun(call);
      staged.countDown();
      await(second::isDone);
      first.join();
    }

    void aPoolThreadThatWasStartedHereServesOthers() throws Exception {
      ExecutorService fresh = Executors.newSingleThreadExecutor();
      fresh.submit(() -> {}).get();
      await(inBackground(() -> fresh.submit(call).get())::isDone);
      fresh.submit(() -> {}).get();
    }
  }

  @Test
  void workThatNobodyWaitsForIsClean() throws Exception {
    String url = remote.http();
    Jvm.withAgent().run(() -> outsideThenInsideEach(new NotAwaited(url))).assertClean();
    assertThat(remote.heard).hasSize(2 * ways(NotAwaited.class).size());
  }

  @Test
  void aWaitAfterTheCommitIsClean() throws Exception {
    String url = remote.http();
    Jvm.withAgent()
        .run(
            () -> {
              try (Connection c = postgres()) {
                c.setAutoCommit(false);
                update(c);
                Future<Void> call = inBackground(() -> get(url));
                await(call::isDone);
                c.commit();
                call.get();
              }
            })
        .assertClean();
  }

  @Test
  void showsBothSidesAndIsNeverBlocked() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent("mode=block").run(() -> inTransaction(() -> finish(begin(url + "/?300"))));
    JsonNode finding = run.onlyFinding(NETWORK);
    assertThat(List.of("site", "handedOffAt", "awaitedAt"))
        .extracting(name -> Run.method(finding.get(name)))
        .containsExactly("get", "begin", "finish");
    assertThat(finding.get("blocked").asInt()).isZero();
    assertThat(finding.get("ioMillis").asDouble()).isGreaterThanOrEqualTo(300);
    assertThat(run.rows("transactions").get(0).get("ioMillis").asDouble()).isPositive();
    assertThat(run.err).contains("handed off", "awaited at");
  }

  private static Future<?> begin(String url) {
    return Executors.newSingleThreadExecutor().submit(() -> pay(url));
  }

  private static void finish(Future<?> future) throws Exception {
    future.get();
  }

  @Test
  void aWaitThroughAnotherTaskForAHungCallCountsWhileItLasts() throws Exception {
    String url = remote.http() + "/?600000";
    Jvm.withAgent()
        .run(
            () -> {
              Future<Void> unused =
                  inBackground(
                      () ->
                          inTransaction(
                              () -> {
                                ExecutorService pool = Executors.newCachedThreadPool();
                                pool.submit(
                                        () ->
                                            CompletableFuture.runAsync(() -> pay(url), pool)
                                                .thenApply(none -> 1)
                                                .join())
                                    .get();
                              }));
              await(
                  () -> {
                    File[] logs = new File("txhound").listFiles();
                    return logs != null
                        && logs.length > 0
                        && Files.readString(logs[0].toPath()).contains(NETWORK);
                  });
            })
        .onlyFinding(NETWORK);
  }

  @Test
  void aWaitThatTimesOutOnAHungCallCounts() throws Exception {
    String url = remote.http() + "/?600000";
    Jvm.withAgent()
        .run(
            () ->
                inTransaction(
                    () -> {
                      Future<?> stage =
                          CompletableFuture.runAsync(() -> pay(url)).thenApply(none -> 1);
                      assertThatThrownBy(() -> stage.get(3, TimeUnit.SECONDS))
                          .isInstanceOf(TimeoutException.class);
                    }))
        .onlyFinding(NETWORK);
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored")
  void virtualThreads() throws Exception {
    assumeTrue(Jvm.version() >= 21);
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Method start = Thread.class.getMethod("startVirtualThread", Runnable.class);
                  ExecutorService perTask =
                      (ExecutorService)
                          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
                  Runnable call = () -> pay(url);
                  inTransaction(() -> ((Thread) start.invoke(null, call)).join());
                  inTransaction(() -> perTask.submit(call).get());
                  inTransaction(() -> await(perTask.submit(call)::isDone));
                  inTransaction(
                      () -> {
                        perTask.submit(call);
                        ((AutoCloseable) perTask).close();
                      });
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isEqualTo(3);
  }

  @Test
  void anAnswerThatTheHolderHasWaitedForItselfIsOneFinding() throws Exception {
    String url = remote.http();
    Jvm.withAgent()
        .run(
            () -> {
              HttpClient client = HttpClient.newHttpClient();
              HttpRequest request = HttpRequest.newBuilder(URI.create(url)).build();
              inTransaction(
                  () -> {
                    // A thread that joins a fork-join task may run it, as this one does.
                    ForkJoinTask<?> task =
                        ForkJoinTask.adapt(() -> client.send(request, BodyHandlers.ofString()));
                    task.invoke();
                    CompletableFuture<String> answer = new CompletableFuture<>();
                    answer.complete("paid");
                    answer.join();
                  });
            })
        .onlyFinding(NETWORK);
  }
}
