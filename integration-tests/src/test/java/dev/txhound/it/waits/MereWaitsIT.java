package dev.txhound.it.waits;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.WAIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.sql.Connection;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A transaction that sleeps, or waits for something other than the network. */
@Tag("jdk")
@ShortClassPath(ShortClassPath.NETTY)
class MereWaitsIT {
  @Test
  void manyShortWaitsAddUp() throws Exception {
    Run run =
        Jvm.withAgent("wait=300ms")
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  inTransaction(c, MereWaitsIT::backOff);
                  inTransaction(c, MereWaitsIT::backOff);
                  inTransaction(c, MereWaitsIT::limit);
                });
    assertThat(run.verdicts()).containsExactlyInAnyOrder(WAIT + " in backOff", WAIT + " in limit");
    for (JsonNode finding : run.findings()) {
      assertThat(finding.get("level").asText()).isEqualTo("warning");
      assertThat(finding.get("lostMillis").asDouble())
          .isGreaterThan(300.0 * finding.get("count").asInt());
    }
    assertThat(run.err).contains("sleeping", "back off between transactions");
  }

  private static void backOff() throws InterruptedException {
    for (int attempt = 0; attempt < 8; attempt++) {
      Thread.sleep(40);
    }
  }

  private static void limit() {
    long end = System.nanoTime() + 350_000_000;
    while (System.nanoTime() < end) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  @Test
  void computingTheDatabaseAndWaitsOutsideOfATransactionAreNone() throws Exception {
    Jvm.withAgent("wait=200ms")
        .run(
            () -> {
              try (Connection c = Db.Kind.POSTGRESQL.pool(true).getConnection()) {
                backOff();
                inTransaction(
                    c,
                    () -> {
                      Db.sql(c, "SELECT pg_sleep(0.3)");
                      for (long end = System.nanoTime() + 300_000_000; System.nanoTime() < end; ) {
                        Thread.onSpinWait();
                      }
                    });
              }
            })
        .assertClean();
  }

  @Test
  void oneThatLastsIsLoggedAndTakenBackIfAnAnswerEndsIt() throws Exception {
    try (Remote remote = new Remote()) {
      int port = remote.tcp();
      Run run =
          Jvm.withAgent("wait=100ms")
              .run(
                  () -> {
                    Ways.Waker client = UnknownClients.multiplexer(port);
                    CompletableFuture<Runnable> request = new CompletableFuture<>();
                    Future<?> unused =
                        Steps.inBackground(
                            () -> {
                              Steps.await(() -> Steps.isLogged(WAIT));
                              client.later(request.get());
                            });
                    inTransaction(Db.Kind.H2.connect(), () -> Ways.future(request::complete));
                  });
      assertThat(run.onlyFinding(NETWORK).get("lostMillis").asDouble()).isGreaterThan(600);
    }
  }

  @Test
  @SuppressWarnings("WaitNotInLoop") // It is to fail.
  void sleepsAndMonitorsBehaveAsWithoutTheAgent() throws Exception {
    Scenario misuse =
        () ->
            inTransaction(
                Db.Kind.H2.connect(),
                () -> {
                  Object monitor = new Object();
                  describe(monitor::notifyAll);
                  describe(() -> monitor.notify());
                  describe(() -> monitor.wait(1));
                  describe(() -> Thread.sleep(-1));
                  Thread.currentThread().interrupt();
                  describe(() -> Thread.sleep(1));
                });
    assertThat(Jvm.withAgent().run(misuse).out)
        .contains("InterruptedException")
        .isEqualTo(Jvm.withoutAgent().run(misuse).out);
  }

  private static void describe(Scenario failing) {
    Throwable failure = catchThrowable(failing::run);
    System.out.println(failure + " " + Arrays.asList(failure.getStackTrace()).subList(0, 4));
  }
}
