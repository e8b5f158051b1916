package dev.txhound.it.waits;

import static dev.txhound.it.owners.Suspending.block;
import static dev.txhound.it.owners.Suspending.plain;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.WAIT;
import static dev.txhound.it.waits.Ways.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.owners.Suspending;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import kotlin.coroutines.Continuation;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CompletableDeferred;
import kotlinx.coroutines.CompletableDeferredKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.DelayKt;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;
import kotlinx.coroutines.future.FutureKt;
import kotlinx.coroutines.sync.Mutex;
import kotlinx.coroutines.sync.MutexKt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** To give up the thread until the next step is to wait too. */
@ShortClassPath({ShortClassPath.NETTY, ShortClassPath.KOTLIN})
class GivenUpThreadsIT {
  private final Remote remote = new Remote();

  @AfterEach
  void stop() throws Exception {
    remote.close();
  }

  private static void inSuspendedTransaction(Suspending.Step step) throws Exception {
    try (Connection c = Db.Kind.H2.connect()) {
      c.setAutoCommit(false);
      BuildersKt.runBlocking(
          Dispatchers.getIO(), block(plain(() -> update(c)), step, plain(c::commit)));
    }
  }

  @Test
  void aCoroutineThatIsSuspendedForAnAnswer() throws Exception {
    int port = remote.tcp();
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Ways.Waker client = UnknownClients.multiplexer(port);
                  inSuspendedTransaction(caller -> deferred(client, caller));
                  inSuspendedTransaction(caller -> child(url, caller));
                  inSuspendedTransaction(caller -> ownFuture(url, caller));
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(
            NETWORK + " in deferred", NETWORK + " in child", NETWORK + " in get");
  }

  private static Object deferred(Ways.Waker client, Continuation<Object> caller) throws Exception {
    CompletableDeferred<Object> answer = CompletableDeferredKt.CompletableDeferred(null);
    client.later(() -> answer.complete("ok"));
    return answer.await(caller);
  }

  private static Object child(String url, Continuation<Object> caller) {
    return BuildersKt.async(
            GlobalScope.INSTANCE,
            Dispatchers.getIO(),
            CoroutineStart.DEFAULT,
            block(plain(() -> Steps.get(url))))
        .await(caller);
  }

  private static Object ownFuture(String url, Continuation<Object> caller) {
    return FutureKt.await(CompletableFuture.runAsync(unchecked(() -> Steps.get(url))), caller);
  }

  @Test
  void oneThatIsSuspendedForATimerOrAMutexOnlyWaits() throws Exception {
    String url = remote.http() + "/?300";
    Run run =
        Jvm.withAgent("wait=200ms")
            .run(
                () -> {
                  inSuspendedTransaction(GivenUpThreadsIT::delay);
                  Mutex mutex = MutexKt.Mutex(true);
                  CountDownLatch open = new CountDownLatch(1);
                  Future<?> unused =
                      Steps.inBackground(
                          () -> {
                            open.await();
                            Steps.get(url);
                            mutex.unlock(null);
                          });
                  inSuspendedTransaction(caller -> lock(mutex, open, caller));
                });
    assertThat(run.verdicts()).containsExactlyInAnyOrder(WAIT + " in delay", WAIT + " in lock");
  }

  private static Object delay(Continuation<Object> caller) {
    return DelayKt.delay(300, caller);
  }

  private static Object lock(Mutex mutex, CountDownLatch open, Continuation<Object> caller) {
    Object outcome = mutex.lock(null, caller);
    open.countDown();
    return outcome;
  }

  @Test
  @Tag("jdk")
  void aChainOfFuturesBetweenTwoStatements() throws Exception {
    int port = remote.tcp();
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  ExecutorService others = Executors.newCachedThreadPool();
                  Ways.Waker client = UnknownClients.multiplexer(port);
                  chain(() -> CompletableFuture.runAsync(unchecked(() -> Steps.get(url)), others));
                  chain(
                      () -> {
                        CompletableFuture<Void> answer = new CompletableFuture<>();
                        unchecked(() -> client.later(() -> answer.complete(null))).run();
                        return answer;
                      });
                });
    assertThat(run.findings())
        .extracting(finding -> finding.get("target").asText())
        .containsExactlyInAnyOrder(url.replace("http://", ""), "127.0.0.1:" + port);
  }

  @Test
  @Tag("jdk")
  void aCallBesideTheChainIsNone() throws Exception {
    String url = remote.http();
    Jvm.withAgent()
        .run(
            () -> {
              ExecutorService others = Executors.newCachedThreadPool();
              chain(
                  () -> {
                    Future<?> forgotten = others.submit(unchecked(() -> Steps.get(url)));
                    return CompletableFuture.runAsync(
                        unchecked(() -> Steps.await(forgotten::isDone)), others);
                  });
            })
        .assertClean();
  }

  @Test
  void norIsOneBetweenTwoTasksOfAThreadThatNeverHadTheTransaction() throws Exception {
    String url = remote.http();
    Jvm.withAgent()
        .run(
            () -> {
              ExecutorService database = Executors.newSingleThreadExecutor();
              Connection c = Db.Kind.H2.connect();
              c.setAutoCommit(false);
              database.submit(unchecked(() -> update(c))).get();
              Steps.get(url);
              database.submit(unchecked(() -> update(c))).get();
              CompletableFuture.runAsync(unchecked(() -> Steps.get(url))).thenRun(() -> {}).get();
              database.submit(unchecked(c::commit)).get();
            })
        .assertClean();
  }

  private static void chain(Supplier<CompletableFuture<Void>> between) throws Exception {
    ExecutorService database = Executors.newFixedThreadPool(2);
    Connection c = Db.Kind.H2.connect();
    c.setAutoCommit(false);
    CompletableFuture<Void> start = new CompletableFuture<>();
    Future<?> end =
        start
            .thenRunAsync(unchecked(() -> update(c)), database)
            .thenCompose(updated -> between.get())
            .thenRunAsync(unchecked(c::commit), database);
    start.complete(null);
    end.get();
  }
}
