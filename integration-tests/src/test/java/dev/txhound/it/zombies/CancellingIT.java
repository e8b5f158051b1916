package dev.txhound.it.zombies;

import static dev.txhound.it.zombies.Queries.A_WHILE;
import static dev.txhound.it.zombies.Queries.FOR_EVER;
import static dev.txhound.it.zombies.Queries.awaitRunning;
import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which statements are stopped, and which never are. */
@ShortClassPath(ShortClassPath.MARIADB_AND_MYSQL)
class CancellingIT {
  private static final WebServer SERVER = WebServer.JDK;

  private static void hangUpOn(String methodAndPath, int running) throws Exception {
    try (Client client = Client.plain().send(methodAndPath)) {
      awaitRunning(running);
      // Until each is old enough to be watched.
      Thread.sleep(60);
    }
  }

  private static Runnable sleeping(Queries queries, int millis) {
    return () -> {
      try {
        queries.sleep(millis);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  @Test
  void theHandlerRollsBackAndCleansUpOnTheSameConnection() throws Exception {
    Run run =
        SERVER
            .jvm("zombies=cancel")
            .run(
                () -> {
                  Queries queries = new Queries();
                  CountDownLatch cleanedUp = new CountDownLatch(1);
                  SERVER.start(
                      (path, reply) -> {
                        try (Connection connection = queries.pool.getConnection();
                            PreparedStatement sleep = queries.prepare(connection)) {
                          connection.setAutoCommit(false);
                          assertThatThrownBy(() -> Queries.run(sleep, FOR_EVER))
                              .isInstanceOf(org.postgresql.util.PSQLException.class);
                          connection.rollback();
                          Queries.run(sleep, A_WHILE);
                          connection.commit();
                          cleanedUp.countDown();
                        }
                      });
                  hangUpOn("GET /listings", 1);
                  cleanedUp.await();
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", 1));
  }

  @Test
  void aCursorsFetchIsStoppedAndASlowCommitIsNot() throws Exception {
    Run run =
        SERVER
            .jvm("zombies=cancel")
            .run(
                () -> {
                  CompletableFuture<Void> fetched = new CompletableFuture<>();
                  Semaphore committed = new Semaphore(0);
                  SERVER.start(
                      (path, reply) -> {
                        try (Connection connection = Db.postgres();
                            Statement statement = connection.createStatement()) {
                          connection.setAutoCommit(false);
                          if (path.equals("/fetch")) {
                            statement.setFetchSize(1);
                            ResultSet rows =
                                statement.executeQuery(
                                    "SELECT pg_sleep(n * 600) FROM generate_series(0, 1) n");
                            assertThat(rows.next()).isTrue();
                            Db.refused(rows::next);
                            fetched.complete(null);
                            return;
                          }
                          // A cursor that outlives its transaction is worked out by the commit.
                          statement.execute(
                              "DECLARE slow CURSOR WITH HOLD FOR SELECT pg_sleep(0.6)");
                          if (path.equals("/text")) {
                            statement.execute("COMMIT");
                          } else {
                            connection.commit();
                          }
                          committed.release();
                        }
                      });
                  hangUpOn("GET /fetch", 1);
                  fetched.get();
                  for (String path : List.of("/text", "/call")) {
                    hangUpOn("GET " + path, 1);
                    committed.acquire();
                  }
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", 1));
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).get("count").asInt()).isOne();
  }

  @Test
  void onlyTheNamedRoutesAreStopped() throws Exception {
    Run run =
        SERVER
            .jvm("zombies=cancel", "routes=post /reports/*")
            .run(
                () -> {
                  Queries queries = new Queries();
                  SERVER.start(
                      (path, reply) ->
                          queries.sleep(path.startsWith("/reports/") ? FOR_EVER : 1000));
                  hangUpOn("POST /reports/7", 1);
                  queries.expectCancelled();
                  for (String other : List.of("POST /pay", "GET /listings")) {
                    hangUpOn(other, 1);
                    queries.expectFinished();
                  }
                });
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).get("count").asInt()).isEqualTo(3);
  }

  @Test
  void aDeadlineStopsWhatTheAnswerWaitsFor() throws Exception {
    Run run =
        SERVER
            .jvm("deadline=200ms")
            .run(
                () -> {
                  Queries queries = new Queries();
                  SERVER.start(
                      (path, reply) -> {
                        if (path.equals("/answered")) {
                          reply.whole();
                        }
                        queries.sleep(path.equals("/listings") ? FOR_EVER : 600);
                      });
                  assertThat(Client.plain().get("/listings").status()).isEqualTo(500);
                  queries.expectCancelled();
                  for (String spared : List.of("POST /pay", "GET /answered")) {
                    assertThat(Client.plain().send(spared).status()).isEqualTo(200);
                    queries.expectFinished();
                  }
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("deadline", 1));
    assertThat(run.findings()).isEmpty();
  }

  @Test
  void handedOffWorkIsStoppedOnlyIfTheRequestWaitsForIt() throws Exception {
    Run run =
        SERVER
            .jvm("zombies=cancel")
            .run(
                () -> {
                  Queries queries = new Queries();
                  Runnable slow = sleeping(queries, FOR_EVER);
                  ExecutorService pool = Executors.newCachedThreadPool();
                  SERVER.start(
                      (path, reply) -> {
                        switch (path) {
                          case "/future":
                            pool.submit(slow).get();
                            break;
                          case "/nested":
                            pool.submit(() -> pool.submit(slow).get()).get();
                            break;
                          case "/stages":
                            CompletableFuture.allOf(
                                    CompletableFuture.runAsync(() -> {}, pool)
                                        .thenComposeAsync(
                                            first -> CompletableFuture.runAsync(slow, pool), pool)
                                        .thenRun(() -> {}),
                                    CompletableFuture.runAsync(() -> {}))
                                .join();
                            break;
                          case "/latch":
                            CountDownLatch done = new CountDownLatch(1);
                            pool.execute(
                                () -> {
                                  try {
                                    slow.run();
                                  } finally {
                                    done.countDown();
                                  }
                                });
                            done.await();
                            break;
                          case "/stream":
                            IntStream.range(0, 2).parallel().forEach(i -> slow.run());
                            break;
                          case "/thread":
                            Thread thread = new Thread(slow);
                            thread.start();
                            thread.join();
                            break;
                          default:
                            Future<?> unused = pool.submit(sleeping(queries, 1000));
                            pool.submit(slow).get();
                        }
                      });
                  for (String path :
                      List.of("/future", "/nested", "/stages", "/thread", "/latch")) {
                    hangUpOn("GET " + path, 1);
                    queries.expectCancelled();
                  }
                  hangUpOn("GET /stream", 2);
                  queries.expectCancelled();
                  queries.expectCancelled();
                  hangUpOn("GET /audited", 2);
                  queries.expectCancelled();
                  queries.expectFinished();
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", 8));
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).at("/request/route").asText()).isEqualTo("GET /*");
  }

  @Test
  @Tag("jdk")
  void anInterruptStopsAStatementButNotOneThatBeganAfterIt() throws Exception {
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  Queries queries = new Queries();
                  Future<?> task =
                      Executors.newSingleThreadExecutor().submit(sleeping(queries, FOR_EVER));
                  awaitRunning(1);
                  task.cancel(true);
                  queries.expectCancelled();
                  try (Connection connection = Db.postgres();
                      PreparedStatement sleep = queries.prepare(connection)) {
                    Thread.currentThread().interrupt();
                    Queries.run(sleep, A_WHILE);
                    assertThat(Thread.interrupted()).isTrue();
                  }
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("interrupt", 1));
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).get("request").isNull()).isTrue();
  }

  @ParameterizedTest
  @Tag("jdk")
  @ValueSource(
      strings = {
        "the driver gave up on the socket",
        "its connection was closed under it",
        "its thread was interrupted"
      })
  void aStatementWhoseSocketIsDroppedIsStoppedOnTheServer(String why) throws Exception {
    assumeTrue(!why.contains("interrupted") || Jvm.version() >= 21);
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  Connection connection = Db.postgres();
                  Callable<Void> query =
                      () -> {
                        Db.refused(() -> Db.sql(connection, "SELECT pg_sleep(600)"));
                        return null;
                      };
                  ExecutorService threads =
                      why.contains("interrupted")
                          ? (ExecutorService)
                              Executors.class
                                  .getMethod("newVirtualThreadPerTaskExecutor")
                                  .invoke(null)
                          : Executors.newSingleThreadExecutor();
                  if (why.contains("gave up")) {
                    connection.setNetworkTimeout(Runnable::run, A_WHILE);
                    query.call();
                  } else {
                    Future<Void> running = threads.submit(query);
                    awaitRunning(1);
                    if (why.contains("closed")) {
                      connection.abort(Runnable::run);
                    } else {
                      threads.shutdownNow();
                    }
                    running.get();
                  }
                  awaitRunning(0);
                });
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).get("hint").asText()).isEqualTo(why);
    assertThat(cancellations(run)).as("nothing shows whether it stopped").isEmpty();
  }

  @Test
  @Tag("services")
  void soIsOneOnMariaDb() throws Exception {
    String url = Services.jdbcUrl("mariadb");
    Run run =
        Jvm.withAgent("zombies=cancel")
            .run(
                () -> {
                  Connection connection =
                      DriverManager.getConnection(url + "&socketTimeout=" + A_WHILE);
                  Db.refused(() -> Db.sql(connection, "SELECT BENCHMARK(1000000000000, MD5(1))"));
                  Statement admin = DriverManager.getConnection(url).createStatement();
                  Steps.await(
                      () ->
                          !admin
                              .executeQuery(
                                  "SELECT 1 FROM information_schema.processlist WHERE info LIKE 'SELECT BENCHMARK%'")
                              .next());
                });
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).get("hint").asText()).contains("gave up");
  }

  @Test
  void aCancelThatHangsDelaysNoOtherAndItsConnectionIsNotUsedAgain() throws Exception {
    Run run =
        SERVER
            .jvm("zombies=cancel")
            .run(
                () -> {
                  Queries queries = new Queries();
                  CompletableFuture<Boolean> closed = new CompletableFuture<>();
                  String stalling =
                      Db.Kind.POSTGRESQL.url()
                          + "&socketFactory="
                          + StallingSockets.class.getName();
                  SERVER.start(
                      (path, reply) -> {
                        if (path.equals("/listings")) {
                          queries.sleep(FOR_EVER);
                          return;
                        }
                        try (Connection connection = DriverManager.getConnection(stalling)) {
                          StallingSockets.stalls = true;
                          assertThatThrownBy(() -> Db.sql(connection, "SELECT pg_sleep(2)"))
                              .hasMessageContaining("txhound closed");
                          closed.complete(connection.isClosed());
                        }
                      });
                  hangUpOn("GET /stalling", 1);
                  StallingSockets.STALLED.await();
                  try (Client client = Client.plain().get("/listings")) {
                    Steps.await(
                        () -> Db.backends("wait_event = 'PgSleep' AND query LIKE '%1000%'") == 1);
                  }
                  queries.expectCancelled();
                  assertThat(closed.get()).isTrue();
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", 1));
  }
}
