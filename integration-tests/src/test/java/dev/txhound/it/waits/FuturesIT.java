package dev.txhound.it.waits;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.waits.Ways.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.SettableFuture;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.netty.util.concurrent.Promise;
import java.net.Socket;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.hc.core5.concurrent.BasicFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.Mockito;

/** An early answer counts in a future of any make, and following it does the host no harm. */
@Tag("jdk")
@ShortClassPath({
  ShortClassPath.NETTY,
  "com/google/guava",
  "org/apache/httpcomponents",
  "org/mockito",
  "net/bytebuddy",
  "org/objenesis"
})
class FuturesIT {
  @AutoClose private final Remote remote = new Remote();

  private static void guava(Ways.Waker done) throws Exception {
    SettableFuture<String> answer = SettableFuture.create();
    done.later(() -> answer.set("ok"));
    answer.get();
  }

  private static void guavaStage(Ways.Waker done) throws Exception {
    SettableFuture<String> answer = SettableFuture.create();
    SettableFuture<String> outer = SettableFuture.create();
    outer.setFuture(Futures.transform(answer, String::strip, Runnable::run));
    done.later(() -> answer.set("ok"));
    outer.get();
  }

  private static void netty(Ways.Waker done) throws Exception {
    Promise<String> answer = GlobalEventExecutor.INSTANCE.newPromise();
    done.later(() -> answer.setSuccess("ok"));
    answer.sync();
  }

  private static void apache(Ways.Waker done) throws Exception {
    BasicFuture<String> answer = new BasicFuture<>(null);
    done.later(() -> answer.completed("ok"));
    answer.get();
  }

  /** Its site is the application's own {@code get}. */
  private static void handWritten(Ways.Waker done) throws Exception {
    Reply answer = new Reply();
    done.later(answer::arrive);
    answer.get();
  }

  private static void sorted(Ways.Waker done) throws Exception {
    CompletableFuture<Integer> cheapest = new CompletableFuture<>();
    done.later(() -> cheapest.complete(new PriorityQueue<>(List.of(7, 9)).poll()));
    cheapest.join();
  }

  private static void withFallback(Ways.Waker done) throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    done.later(() -> answer.complete("ok"));
    answer.exceptionally(failure -> "none").join();
  }

  private static final class Reply implements Future<String> {
    private boolean isThere;

    synchronized void arrive() {
      isThere = true;
      notifyAll();
    }

    @Override
    public synchronized String get() throws InterruptedException {
      while (!isThere) {
        wait();
      }
      return "ok";
    }

    @Override
    public String get(long time, TimeUnit unit) throws InterruptedException {
      return get();
    }

    @Override
    public boolean cancel(boolean interrupts) {
      return false;
    }

    @Override
    public boolean isCancelled() {
      return false;
    }

    @Override
    public boolean isDone() {
      throw new AssertionError("asked");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anAnswerThatIsThereAlreadyCountsAndATasksResultDoesNot(boolean calls) throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  SelectorLoop loop = new SelectorLoop(port);
                  Ways.Waker client = calls ? UnknownClients.multiplexer(port) : loop::schedule;
                  for (Ways.Way way :
                      List.<Ways.Way>of(
                          FuturesIT::guava,
                          FuturesIT::guavaStage,
                          FuturesIT::netty,
                          FuturesIT::apache,
                          FuturesIT::handWritten,
                          FuturesIT::sorted,
                          FuturesIT::withFallback)) {
                    inTransaction(c, () -> way.await(wake -> AnswersIT.poll(client, wake)));
                  }
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrderElementsOf(
            AnswersIT.each(
                NETWORK,
                calls
                    ? List.of(
                        "guava", "guavaStage", "netty", "apache", "get", "sorted", "withFallback")
                    : List.of()));
  }

  @Test
  void itOutlastsTheAnswersForOthers() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Ways.Waker client = UnknownClients.multiplexer(port);
                  Ways.Waker amongOthers =
                      wake ->
                          AnswersIT.poll(
                              client,
                              () -> {
                                wake.run();
                                for (int i = 0; i < 30_000; i++) {
                                  SettableFuture.create().set("another's");
                                }
                              });
                  inTransaction(c, () -> guava(amongOthers));
                  inTransaction(c, () -> Ways.future(amongOthers));
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(NETWORK + " in guava", NETWORK + " in future");
  }

  @Test
  void stagesBehindManyCallsFitTheHeapThatTheyNeedAnyway() throws Exception {
    int port = remote.tcp();
    Jvm.withAgent()
        .flags("-Xmx48m")
        .run(
            () -> {
              Socket socket = new Socket(Steps.LOOPBACK, port);
              inTransaction(
                  Db.Kind.H2.connect(),
                  () -> {
                    ExecutorService one = Executors.newSingleThreadExecutor();
                    CompletableFuture<Void> all =
                        CompletableFuture.allOf(
                            IntStream.range(0, 1000)
                                .mapToObj(
                                    i ->
                                        CompletableFuture.runAsync(
                                            unchecked(() -> Steps.echo(socket, "?")), one))
                                .toArray(CompletableFuture<?>[]::new));
                    List<CompletableFuture<Integer>> rows = new ArrayList<>();
                    for (int i = 0; i < 50_000; i++) {
                      rows.add(all.thenApply(none -> 1));
                    }
                    Steps.await(() -> rows.stream().allMatch(Future::isDone));
                    rows.forEach(CompletableFuture::join);
                  });
            })
        .onlyFinding(NETWORK);
  }

  @Test
  @SuppressWarnings({"unchecked", "DoNotMock", "DirectInvocationOnMock"})
  void aMockedOrSpiedFutureIsNeverAsked() throws Exception {
    String mockito = Mockito.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    Jvm.withoutAgent()
        .flags(
            "-javaagent:" + mockito,
            "-javaagent:" + System.getProperty("agent.jar") + "=long=1h,wait=1h")
        .run(
            () ->
                inTransaction(
                    Db.Kind.H2.connect(),
                    () -> {
                      CompletableFuture<String> mocked = Mockito.mock(CompletableFuture.class);
                      Mockito.when(mocked.get()).thenReturn("stubbed");
                      assertThat(mocked.get()).isEqualTo("stubbed");
                      CompletableFuture<String> spied =
                          Mockito.spy(CompletableFuture.completedFuture("real"));
                      assertThat(spied.thenApply(String::length).join()).isEqualTo(4);
                      assertThat(spied.join()).isEqualTo("real");
                      Mockito.verify(mocked, Mockito.never()).isDone();
                      Mockito.verify(spied, Mockito.never()).isDone();
                    }))
        .assertClean();
  }
}
