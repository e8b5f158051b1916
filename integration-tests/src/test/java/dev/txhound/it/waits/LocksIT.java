package dev.txhound.it.waits;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.WAIT;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.waits.Ways.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Monitor;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What may be a lock is a call only where the holder has asked the thread that releases it. */
@Tag("jdk")
@ShortClassPath("com/google/guava")
class LocksIT {
  @AutoClose private final Remote remote = new Remote();

  /** Each is given back only after the commit. */
  private static final class Locks {
    private final Set<String> keys = new HashSet<>();
    private final Monitor monitor = new Monitor();
    private final BlockingQueue<String> tokens =
        new ArrayBlockingQueue<>(1, false, List.of("only"));
    private final Semaphore permits = new Semaphore(0);
    private final CompletableFuture<Void> turn = new CompletableFuture<>();
    private boolean hasHadTurn;
    private boolean isTaken;

    synchronized void key() throws InterruptedException {
      while (!keys.add("order")) {
        wait();
      }
    }

    synchronized void releaseKey() {
      keys.remove("order");
      notifyAll();
    }

    void guard() throws InterruptedException {
      monitor.enterWhen(monitor.newGuard(() -> !isTaken));
      isTaken = true;
      monitor.leave();
    }

    void releaseGuard() {
      monitor.enter();
      isTaken = false;
      monitor.leave();
    }

    void token() throws InterruptedException {
      tokens.take();
    }

    void permit() throws InterruptedException {
      permits.acquire();
    }

    /** As in a bulkhead that queues a future for each waiter. */
    void turn() {
      if (hasHadTurn) {
        turn.join();
      }
      hasHadTurn = true;
    }
  }

  private static void contend(Connection c, Scenario call, Scenario take, Scenario release)
      throws Exception {
    Thread waiter = Thread.currentThread();
    AtomicBoolean open = new AtomicBoolean();
    take.run();
    Future<?> owner =
        inBackground(
            () -> {
              Steps.await(() -> open.get() && waiter.getState() == Thread.State.WAITING);
              call.run();
              release.run();
            });
    inTransaction(
        c,
        () -> {
          open.set(true);
          take.run();
        });
    release.run();
    owner.get();
  }

  @Test
  void aLockOfAnyMakeIsAWaitThatSaysWhatItsOwnerHadHeard() throws Exception {
    String url = remote.http() + "/?150";
    Run run =
        Jvm.withAgent("wait=50ms")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Locks locks = new Locks();
                  locks.permits.release();
                  contend(c, () -> get(url), locks::key, locks::releaseKey);
                  contend(c, () -> get(url), locks::guard, locks::releaseGuard);
                  contend(c, () -> get(url), locks::token, () -> locks.tokens.add("only"));
                  contend(c, () -> get(url), locks::permit, locks.permits::release);
                  contend(c, () -> get(url), locks::turn, () -> locks.turn.complete(null));
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(
            WAIT + " in key",
            WAIT + " in guard",
            WAIT + " in token",
            WAIT + " in permit",
            WAIT + " in turn");
    assertThat(run.findings())
        .allMatch(
            finding -> finding.get("hint").asText().contains("had just heard from 127.0.0.1"));
  }

  @Test
  void norIsItACallWhereItsOwnerSharesAnExecutorOrALoopWithTheHolder() throws Exception {
    String url = remote.http() + "/?150";
    int port = remote.tcp();
    Run run =
        Jvm.withAgent("wait=50ms")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  Locks locks = new Locks();
                  ExecutorService one = Executors.newSingleThreadExecutor();
                  SelectorLoop loop = new SelectorLoop(port);
                  Thread waiter = Thread.currentThread();
                  AtomicBoolean asked = new AtomicBoolean();
                  locks.key();
                  Future<?> owner =
                      inBackground(
                          () -> {
                            Steps.await(
                                () -> asked.get() && waiter.getState() == Thread.State.WAITING);
                            one.submit(
                                    unchecked(
                                        () -> {
                                          get(url);
                                          Ways.future(loop::call);
                                          locks.releaseKey();
                                        }))
                                .get();
                          });
                  inTransaction(
                      c,
                      () -> {
                        one.execute(() -> {});
                        loop.schedule(() -> {});
                        asked.set(true);
                        locks.key();
                      });
                  owner.get();
                });
    assertThat(run.verdicts()).containsExactly(WAIT + " in key");
  }

  @Test
  void aFutureWithNoValueIsACallWhereTheHolderHasAskedForIt() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  BlockingQueue<CompletableFuture<Void>> orders = new LinkedBlockingQueue<>();
                  Future<?> unused =
                      inBackground(
                          () -> {
                            CompletableFuture<Void> sent = orders.take();
                            get(url);
                            sent.complete(null);
                          });
                  inTransaction(
                      Db.Kind.H2.connect(),
                      () -> {
                        CompletableFuture<Void> sent = new CompletableFuture<>();
                        orders.add(sent);
                        sent.join();
                      });
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isOne();
  }

  @Test
  void aTokenOfTheHoldersOwnThreadCountsOnlyIfItHasToWaitForIt() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  inTransaction(c, () -> takeToken(url, false));
                  inTransaction(c, () -> takeToken(url, true));
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isOne();
  }

  private static void takeToken(String url, boolean blocks) throws Exception {
    BlockingQueue<Object> tokens = new LinkedBlockingQueue<>();
    Thread waiter = Thread.currentThread();
    Future<?> unused =
        inBackground(
            () -> {
              get(url);
              Steps.await(() -> !blocks || waiter.getState() == Thread.State.WAITING);
              tokens.add(new Object());
            });
    Steps.await(() -> blocks || !tokens.isEmpty());
    tokens.take();
  }
}
