package dev.txhound.it.live;

import static dev.txhound.it.live.WarmProgram.pay;
import static dev.txhound.it.live.WarmProgram.payInTwoPhases;
import static dev.txhound.it.live.WarmProgram.warmJvm;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.sql.Connection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Connections that were borrowed before the agent came. */
@ShortClassPath({ShortClassPath.POOLS, ShortClassPath.SPRING})
class InferredHoldersIT {
  @AutoClose private final Remote remote = new Remote();

  @ParameterizedTest
  @EnumSource(names = {"HIKARI", "TOMCAT", "DBCP2", "C3P0", "AGROAL", "DRUID"})
  void pooledConnectionsAndOpenSocketsAreWatchedAndAnOlderHolderIsInferred(Pool kind)
      throws Exception {
    assumeTrue(Jvm.version() >= kind.oldestJava());
    int port = remote.tcp();
    try (Live live =
        new Live(
            warmJvm(),
            () -> {
              DataSource pool = kind.open(Db.Kind.POSTGRESQL.url());
              Socket gateway = new Socket(LOOPBACK, port);
              pay(pool, gateway);
              CountDownLatch hung = new CountDownLatch(2);
              Future<Void> unused =
                  inBackground(() -> hangWithConnection(pool, new Socket(LOOPBACK, port), hung));
              unused =
                  inBackground(() -> hangAfterReturningIt(pool, new Socket(LOOPBACK, port), hung));
              hung.await();
              Live.pause();
              pay(pool, gateway);
              payInTwoPhases(pool, gateway);
              Live.pause();
            })) {
      live.attach();
      live.step();
      await(() -> live.top().at("/pools/0/inUse").asInt() == 1);
      assertThat(live.top().get("transactions"))
          .singleElement()
          .satisfies(
              row -> {
                assertThat(Run.method(row.get("at")) + " " + row.get("doing").asText())
                    .isEqualTo("hangWithConnection io");
                assertThat(row.get("inferred").asBoolean()).isTrue();
              });
      assertThat(live.finish().onlyFinding(NETWORK).get("count").asInt()).isEqualTo(1);
    }
  }

  private static void hangWithConnection(DataSource pool, Socket gateway, CountDownLatch hung)
      throws Exception {
    try (Connection c = pool.getConnection()) {
      hung.countDown();
      assertThat(gateway.getInputStream().read()).isNegative();
    }
  }

  private static void hangAfterReturningIt(DataSource pool, Socket gateway, CountDownLatch hung)
      throws Exception {
    try (Connection c = pool.getConnection()) {
      update(c);
    }
    hung.countDown();
    assertThat(gateway.getInputStream().read()).isNegative();
  }

  @Test
  void aHolderIsStillNamedAfterTheAgentHasStartedAfresh() throws Exception {
    int port = remote.tcp();
    try (Live live =
        new Live(
            Jvm.withAgent(),
            () -> {
              DataSource pool = Db.Kind.H2.pool(true);
              CountDownLatch hung = new CountDownLatch(1);
              Future<Void> unused =
                  inBackground(() -> hangWithConnection(pool, new Socket(LOOPBACK, port), hung));
              hung.await();
              Live.pause();
            })) {
      live.attach("service=renamed");
      await(() -> live.top().at("/pools/0/inUse").asInt() == 1);
      assertThat(live.top().get("transactions"))
          .extracting(row -> Run.method(row.path("site")))
          .containsExactly("hangWithConnection");
    }
  }

  @Test
  @Tag("jdk")
  void aHolderUnderSpringIsInferredOnAVirtualThreadToo() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    int port = remote.tcp();
    try (Live live = new Live(warmJvm(), () -> UnderSpring.hang(port))) {
      live.attach();
      await(() -> live.top().at("/pools/0/inUse").asInt() == 2);
      assertThat(live.top().get("transactions"))
          .extracting(row -> Run.method(row.path("at")))
          .as("the holder, and a leaked connection")
          .containsExactly("charge", "");
    }
  }

  /** Apart, so that Java 11 never loads Spring. */
  private static final class UnderSpring {
    static void hang(int port) throws Exception {
      DataSource pool = Db.Kind.POSTGRESQL.pool(true);
      AutoCloseable leaked = leak(pool);
      CountDownLatch hung = new CountDownLatch(1);
      ExecutorService threads =
          Runtime.version().feature() >= 21
              ? (ExecutorService)
                  Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null)
              : Executors.newCachedThreadPool();
      threads.execute(
          () ->
              new TransactionTemplate(new DataSourceTransactionManager(pool))
                  .executeWithoutResult(status -> charge(port, hung)));
      hung.await();
      Live.pause();
      leaked.close();
    }

    private static AutoCloseable leak(DataSource pool) throws Exception {
      return pool.getConnection();
    }

    private static void charge(int port, CountDownLatch hung) {
      try (Socket gateway = new Socket(LOOPBACK, port)) {
        hung.countDown();
        assertThat(gateway.getInputStream().read()).isNegative();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
