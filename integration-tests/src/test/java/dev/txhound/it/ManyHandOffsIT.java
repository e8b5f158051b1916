package dev.txhound.it;

import static dev.txhound.it.HandOffsIT.pay;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Very many tasks, and virtual threads, which the agent keeps little or nothing for. */
@ShortClassPath
class ManyHandOffsIT {
  @AutoClose private final Remote remote = new Remote();

  /** With a stack for each, a tenth of them would fill the heap. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallIsFollowedAfterAndBehindVeryManyTasks(boolean awaited) throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .flags("-Xmx64m")
            .run(
                () ->
                    inTransaction(
                        () -> {
                          ExecutorService one = Executors.newSingleThreadExecutor();
                          for (int i = 0; i < 30_000; i++) {
                            CompletableFuture.supplyAsync(() -> 1, one)
                                .thenApply(n -> n + 1)
                                .join();
                          }
                          Semaphore held = new Semaphore(0);
                          one.execute(held::acquireUninterruptibly);
                          List<Future<?>> queued = new ArrayList<>();
                          for (int i = 0; i < 60_000; i++) {
                            queued.add(one.submit(i == 50_000 ? () -> pay(url) : () -> {}));
                          }
                          held.release();
                          if (!awaited) {
                            queued.remove(50_000);
                          }
                          for (Future<?> task : queued) {
                            task.get();
                          }
                        }));
    assertThat(remote.heard).hasSize(1);
    assertThat(run.verdicts()).isEqualTo(awaited ? List.of(NETWORK + " in get") : List.of());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void ofVeryManyCallsAnyThatIsAwaitedIsFound(boolean awaitsOne) throws Exception {
    Run run =
        Jvm.withAgent()
            .flags("-Xmx64m")
            .run(
                () -> {
                  OutputStream export = new FileOutputStream("export.csv");
                  inTransaction(
                      () -> {
                        ExecutorService one = Executors.newSingleThreadExecutor();
                        List<Future<?>> writes = new ArrayList<>();
                        for (int i = 0; i < 60_000; i++) {
                          writes.add(
                              one.submit(
                                  () -> {
                                    export.write(1);
                                    return null;
                                  }));
                        }
                        await(writes.get(writes.size() - 1)::isDone);
                        if (awaitsOne) {
                          writes.get(20_000).get();
                        }
                      });
                });
    assertThat(run.rows("findings")).hasSize(awaitsOne ? 1 : 0);
    assertThat(run.rows("incomplete")).isEmpty();
  }

  @Test
  @Tag("jdk")
  void aVirtualThreadIsSeenAgainAfterItHeldNothing() throws Exception {
    assumeTrue(Jvm.version() >= 21);
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  HikariDataSource pool = Db.Kind.H2.pool(true);
                  ((ExecutorService)
                          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null))
                      .submit(
                          () -> {
                            for (int i = 0; i < 3; i++) {
                              pay(url);
                              try (Connection c = pool.getConnection()) {
                                inTransaction(
                                    c,
                                    () -> {
                                      System.gc();
                                      pay(url);
                                    });
                              }
                            }
                            return null;
                          })
                      .get();
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isEqualTo(3);
  }
}
