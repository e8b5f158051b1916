package dev.txhound.it.waits;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.HOLDING;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.WAIT;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.waits.Ways.unchecked;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A wait that the network's answer ends is a call, whichever client and whichever way to wait. */
@Tag("jdk")
@ShortClassPath(ShortClassPath.NETTY)
class AnswersIT {
  private final Remote remote = new Remote();

  enum Client {
    MULTIPLEXER,
    BATCHING,
    NOTIFIED,
    PIPELINE,
    ASYNCHRONOUS,
    SELECTOR,
    NATIVE_NETTY;

    Ways.Waker connect(int port) throws Exception {
      switch (this) {
        case MULTIPLEXER:
          return UnknownClients.multiplexer(port);
        case BATCHING:
          return UnknownClients.batching(port);
        case NOTIFIED:
          return UnknownClients.notified(port);
        case PIPELINE:
          return UnknownClients.pipeline(port);
        case ASYNCHRONOUS:
          return UnknownClients.asynchronous(port, Executors.newFixedThreadPool(2));
        case SELECTOR:
          return new SelectorLoop(port)::call;
        default:
          return new NettyLoop(port, true)::call;
      }
    }
  }

  @AfterEach
  void stop() throws Exception {
    remote.close();
  }

  private static void awaitEachWay(Ways.Waker waker) throws Exception {
    try (Connection c = Db.Kind.H2.connect()) {
      for (Ways.Way way : Ways.ALL.values()) {
        inTransaction(c, () -> way.await(waker));
      }
    }
  }

  static List<String> each(String rule, Collection<String> methods) {
    return methods.stream().map(method -> rule + " in " + method).collect(toList());
  }

  @ParameterizedTest
  @EnumSource
  void eachWayToWaitForAnUnknownClient(Client client) throws Exception {
    int port = remote.tcp();
    Run run = Jvm.withAgent("mode=block").run(() -> awaitEachWay(client.connect(port)));
    assertThat(run.verdicts())
        .containsExactlyInAnyOrderElementsOf(each(NETWORK, Ways.ALL.keySet()));
    assertThat(run.findings())
        .allSatisfy(
            finding -> {
              assertThat(finding.get("target").asText()).isEqualTo("127.0.0.1:" + port);
              assertThat(finding.get("count").asInt()).isOne();
            });
  }

  @Test
  void theSameWaysForATimerOrATaskOnABusyLoopAreNone() throws Exception {
    int port = remote.tcp();
    Jvm.withAgent()
        .run(
            () -> {
              SelectorLoop own = new SelectorLoop(port);
              NettyLoop netty = new NettyLoop(port, false);
              UnknownClients.forever(() -> Ways.future(own::call));
              UnknownClients.forever(() -> Ways.future(netty::call));
              for (int round = 0; round < 10; round++) {
                awaitEachWay(own::schedule);
                awaitEachWay(netty::schedule);
                awaitEachWay(netty::execute);
              }
            })
        .assertClean();
  }

  @Test
  void eachWayToWaitForOwnWorkIsFoundAtItsCall() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  ExecutorService workers = Executors.newFixedThreadPool(2);
                  awaitEachWay(wake -> workers.execute(unchecked(() -> callAnd(url, wake))));
                });
    assertThat(run.verdicts()).containsOnly(NETWORK + " in get");
    assertThat(run.findings().stream().mapToInt(found -> found.get("count").asInt()).sum())
        .isEqualTo(Ways.ALL.size());
  }

  private static void callAnd(String url, Runnable wake) throws IOException {
    get(url);
    wake.run();
  }

  @Test
  void anAnswerThatComesBeforeItsWaitCountsToo() throws Exception {
    int port = remote.tcp();
    List<String> ways = List.of("future", "stage", "latch", "queue", "semaphore", "phaser");
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Ways.Waker client = UnknownClients.multiplexer(port);
                  for (String way : ways) {
                    inTransaction(
                        Db.Kind.H2.connect(),
                        () -> Ways.ALL.get(way).await(wake -> poll(client, wake)));
                  }
                  inTransaction(Db.Kind.H2.connect(), () -> lateCallback(client));
                });
    List<String> verdicts = new ArrayList<>(each(NETWORK, ways));
    verdicts.add(NETWORK + " in lateCallback");
    assertThat(run.verdicts()).containsExactlyInAnyOrderElementsOf(verdicts);
  }

  /** The future is complete already, so the callback runs on the waiter's own thread. */
  private static void lateCallback(Ways.Waker client) throws Exception {
    CompletableFuture<String> answer = new CompletableFuture<>();
    poll(client, () -> answer.complete("ok"));
    CountDownLatch called = new CountDownLatch(1);
    Future<?> unused = answer.thenRun(called::countDown);
    called.await();
  }

  /** Polling is no wait. */
  static void poll(Ways.Waker client, Runnable wake) throws Exception {
    AtomicBoolean woken = new AtomicBoolean();
    client.later(
        () -> {
          wake.run();
          woken.set(true);
        });
    while (!woken.get()) {
      Thread.onSpinWait();
    }
  }

  @Test
  void aPrefetchCountsUnlessItHadFinished() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  HttpClient http = HttpClient.newHttpClient();
                  // Slow enough that its thread is waiting when the answer comes.
                  HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/?500")).build();
                  CountDownLatch open = new CountDownLatch(1);
                  Scenario blocking =
                      () -> {
                        open.await();
                        get(url);
                      };
                  Future<?> finished = inBackground(() -> get(url));
                  finished.get();
                  Future<?> task = inBackground(blocking);
                  Future<?> forked = new ForkJoinPool(1).submit(unchecked(blocking));
                  Thread thread = new Thread(unchecked(blocking));
                  thread.start();
                  Future<?> relayed =
                      inBackground(
                          () -> {
                            open.await();
                            http.send(request, HttpResponse.BodyHandlers.ofString());
                          });
                  inTransaction(
                      c,
                      () -> {
                        open.countDown();
                        finished.get();
                        task(task);
                        forked(forked);
                        thread(thread);
                        relayed(relayed);
                      });
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrderElementsOf(
            each(NETWORK, List.of("task", "forked", "thread", "relayed")));
  }

  @Test
  void aCallThatTimesOutCountsButAReadThatOnlyPacesALoopDoesNot() throws Exception {
    int port = remote.tcp();
    String silent = remote.http() + "/?60000";
    Run run =
        Jvm.withAgent()
            .flags("-Dsun.net.client.defaultReadTimeout=200")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Socket idle = new Socket(Steps.LOOPBACK, port);
                  idle.setSoTimeout(50);
                  Ways.Waker asks = failingFirst(() -> get(silent));
                  Ways.Waker paces =
                      failingFirst(() -> assertThat(idle.getInputStream().read()).isNegative());
                  inTransaction(c, () -> Ways.latch(asks));
                  inTransaction(c, () -> Ways.future(paces));
                });
    assertThat(run.verdicts()).containsExactly(NETWORK + " in latch");
  }

  private static Ways.Waker failingFirst(Scenario read) {
    BlockingQueue<Runnable> requests = new ArrayBlockingQueue<>(1);
    UnknownClients.forever(
        () -> {
          Runnable wake = requests.take();
          assertThatThrownBy(read::run).isInstanceOf(SocketTimeoutException.class);
          wake.run();
        });
    return requests::add;
  }

  private static void task(Future<?> prefetch) throws Exception {
    prefetch.get();
  }

  private static void forked(Future<?> prefetch) throws Exception {
    prefetch.get();
  }

  private static void relayed(Future<?> prefetch) throws Exception {
    prefetch.get();
  }

  private static void thread(Thread prefetch) throws Exception {
    prefetch.join();
  }

  @Test
  void aLockWhoseOwnerIsInACallIsAWaitAndNoCall() throws Exception {
    String url = remote.http() + "/?150";
    Run run =
        Jvm.withAgent("wait=50ms")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  ReentrantReadWriteLock both = new ReentrantReadWriteLock();
                  StampedLock stamped = new StampedLock();
                  for (Lock lock :
                      List.of(new ReentrantLock(), both.writeLock(), stamped.asWriteLock())) {
                    contend(c, url, inside -> underLock(lock, inside));
                  }
                  Semaphore permits = new Semaphore(1);
                  contend(c, url, inside -> underPermit(permits, inside));
                  BlockingQueue<String> clients =
                      new ArrayBlockingQueue<>(1, false, List.of("only"));
                  contend(c, url, inside -> withPooled(clients, inside));
                  Object monitor = new Object();
                  contend(c, url, inside -> underMonitor(monitor, inside));
                  AtomicBoolean taken = new AtomicBoolean();
                  contend(c, url, inside -> underFlag(monitor, taken, inside));
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrderElementsOf(
            each(
                WAIT,
                List.of("underLock", "underPermit", "withPooled", "underMonitor", "underFlag")));
  }

  /** The owner leaves only after a call that it begins once the transaction is waiting. */
  private static void contend(Connection c, String url, Ways.Waker exclusively) throws Exception {
    Thread waiter = Thread.currentThread();
    AtomicBoolean owned = new AtomicBoolean();
    AtomicBoolean open = new AtomicBoolean();
    Runnable calls =
        unchecked(
            () -> {
              owned.set(true);
              Steps.await(() -> open.get() && waiter.getState() != Thread.State.RUNNABLE);
              get(url);
              get(url);
            });
    Future<?> owner = inBackground(() -> exclusively.later(calls));
    Steps.await(owned::get);
    inTransaction(
        c,
        () -> {
          open.set(true);
          exclusively.later(() -> {});
        });
    owner.get();
  }

  private static void underLock(Lock lock, Runnable inside) {
    lock.lock();
    try {
      inside.run();
    } finally {
      lock.unlock();
    }
  }

  private static void underPermit(Semaphore permits, Runnable inside) throws InterruptedException {
    permits.acquire();
    inside.run();
    permits.release();
  }

  private static void withPooled(BlockingQueue<String> pool, Runnable inside)
      throws InterruptedException {
    String client = pool.take();
    inside.run();
    pool.add(client);
  }

  private static void underMonitor(Object monitor, Runnable inside) {
    synchronized (monitor) {
      inside.run();
    }
  }

  private static void underFlag(Object monitor, AtomicBoolean taken, Runnable inside)
      throws InterruptedException {
    synchronized (monitor) {
      while (taken.getAndSet(true)) {
        monitor.wait();
      }
    }
    inside.run();
    synchronized (monitor) {
      taken.set(false);
      monitor.notifyAll();
    }
  }

  @Test
  void theWholeWaitIsTheCostAndCountsOnce() throws Exception {
    String url = remote.http() + "/?900";
    Run run =
        Jvm.withAgent("wait=50ms")
            .run(
                () -> {
                  CompletionService<Void> tasks =
                      new ExecutorCompletionService<>(Executors.newCachedThreadPool());
                  inTransaction(
                      Db.Kind.H2.connect(),
                      () -> {
                        Future<?> unused = tasks.submit(unchecked(() -> get(url)), null);
                        while (tasks.poll(100, TimeUnit.MILLISECONDS) == null) {
                          Thread.onSpinWait();
                        }
                      });
                });
    assertThat(run.onlyFinding(NETWORK).get("lostMillis").asDouble())
        .isBetween(900.0, run.rows("transactions").get(0).at("/holdMillis/total").asDouble());
  }

  @Test
  void underABareBorrowItIsAWarningAndAnAllowedTargetIsNothing() throws Exception {
    int port = remote.tcp();
    int allowed = remote.tcp();
    Run run =
        Jvm.withAgent("allow=127.0.0.1:" + allowed)
            .run(
                () -> {
                  Ways.Waker client = UnknownClients.multiplexer(port);
                  Ways.Waker relay = UnknownClients.multiplexer(allowed);
                  try (Connection c = Db.Kind.H2.pool(true).getConnection()) {
                    Ways.queue(client);
                    inTransaction(c, () -> Ways.future(relay));
                  }
                });
    assertThat(run.verdicts()).containsExactly(HOLDING + " in queue");
  }

  @Test
  void aScopeWaitsForEachOfItsSubtasks() throws Exception {
    assumeTrue(Jvm.version() >= 21);
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .flags("--enable-preview")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  inTransaction(c, () -> forkAndJoin(() -> "computed"));
                  inTransaction(c, () -> forkAndJoin(() -> Steps.read(url)));
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isOne();
  }

  /** The subtask that ends last, and so wakes the owner, only waits for the other. */
  private static void forkAndJoin(Callable<String> first) throws Exception {
    Class<?> type = Class.forName("java.util.concurrent.StructuredTaskScope");
    try (AutoCloseable scope =
        (AutoCloseable)
            (type.isInterface()
                ? type.getMethod("open").invoke(null)
                : type.getConstructor().newInstance())) {
      Supplier<?> subtask =
          (Supplier<?>) type.getMethod("fork", Callable.class).invoke(scope, first);
      Callable<String> second =
          () -> {
            Steps.await(() -> String.valueOf(subtask).matches(".*(uccess|ompleted).*"));
            return "last";
          };
      type.getMethod("fork", Callable.class).invoke(scope, second);
      type.getMethod("join").invoke(scope);
    }
  }
}
