package dev.txhound.it.live;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.assertBlocked;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.echo;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.PGConnection;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The agent in a program that was running before it. */
class AttachIT {
  @AutoClose private final Remote remote = new Remote();

  private static Jvm warmJvm() throws IOException {
    return Jvm.withoutAgent().variable("TXHOUND_LONG", "10m").flags("-Xverify:all");
  }

  private static void pay(DataSource pool, Socket gateway) throws Exception {
    try (Connection c = pool.getConnection()) {
      inTransaction(c, () -> echo(gateway, "charge"));
    }
  }

  private static void payInTwoPhases(DataSource pool, Socket gateway) throws Exception {
    try (Connection c = pool.getConnection()) {
      inTransaction(c, () -> {});
    }
    echo(gateway, "charge");
  }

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

  @ParameterizedTest
  @EnumSource(Db.Kind.class)
  void aRunningTransactionIsSeenFromItsNextStatement(Db.Kind kind) throws Exception {
    String url = remote.http();
    try (Live live =
        new Live(
            warmJvm(),
            () -> {
              try (Connection c = kind.connect();
                  PreparedStatement old =
                      c.prepareStatement("UPDATE orders SET status = 'a' WHERE id = 0")) {
                c.setAutoCommit(false);
                old.executeUpdate();
                Live.pause();
                old.executeUpdate();
                get(url);
                c.commit();
                new FileOutputStream("receipt.txt").close();
              }
            })) {
      live.attach();
      Run run = live.finish();
      assertThat(run.verdicts()).containsExactly(NETWORK + " in get");
      assertThat(run.report().at("/transactions/0/commits").asInt()).isEqualTo(1);
    }
  }

  @Test
  void aReplyOnAPortThatWasBoundEarlierIsNoCall() throws Exception {
    try (Live live =
        new Live(
            warmJvm(),
            () -> {
              DataSource pool = Db.Kind.H2.pool(true);
              ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK));
              Socket client = new Socket(LOOPBACK, server.getLocalPort());
              Socket inbound = server.accept();
              Live.pause();
              try (Connection c = pool.getConnection()) {
                inTransaction(c, () -> {});
                inbound.getOutputStream().write(1);
              }
              assertThat(client.getInputStream().read()).isEqualTo(1);
            })) {
      live.attach();
      live.finish().assertClean();
    }
  }

  private static boolean hasHook() {
    AtomicBoolean hooked = new AtomicBoolean();
    // The JDK asks a list for its array, and only the agent's hook asks for an element.
    List<String> command =
        new ArrayList<>(List.of("true")) {
          @Override
          public String get(int index) {
            hooked.set(true);
            return super.get(index);
          }
        };
    try {
      assertThat(new ProcessBuilder(command).start()).isNotNull();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hooked.get();
  }

  @Test
  void attachingAgainChangesTheOptionsAndOffTakesTheHooksOut() throws Exception {
    int port = remote.tcp();
    try (Live live =
        new Live(
            Jvm.withAgent("dir=txhound", "allow=other.example")
                .flags("-Xlog:redefine+class+load:file=redefined.log"),
            () -> {
              DataSource pool = Db.Kind.POSTGRESQL.pool(true);
              Socket gateway = new Socket(LOOPBACK, port);
              pay(pool, gateway);
              try (Connection open = pool.getConnection()) {
                inTransaction(
                    open,
                    () -> {
                      Live.pause();
                      assertBlocked(NETWORK, () -> gateway.getOutputStream().write(1));
                    });
              }
              Live.pause();
              assertBlocked(NETWORK, () -> pay(pool, gateway));
              assertThat(hasHook()).isTrue();
              Connection spansTheGap = pool.getConnection();
              inTransaction(spansTheGap, Live::pause);
              spansTheGap.close();
              pay(pool, gateway);
              assertThat(hasHook()).isFalse();
              await(
                  () ->
                      Thread.getAllStackTraces().keySet().stream()
                          .noneMatch(thread -> thread.getName().startsWith("txhound")));
              Live.pause();
              payInTwoPhases(pool, gateway);
              pay(pool, gateway);
            })) {
      assertThat(live.attach("mode=block")).contains("has its new options");
      live.step();
      assertThat(live.attach("long=9m")).containsPattern("mode +block");
      live.step();
      assertThat(live.attach("mode=off")).contains("hooks are out");
      live.step();
      assertThat(
              Jvm.withoutAgent()
                  .exitingWith(2)
                  .command(Jvm.tool("java"), "-jar", Jvm.JAR, "top", "" + live.pid())
                  .err)
          .contains("not at work");
      assertThat(live.attach()).contains("is being watched");
      Run run = live.finish();

      assertThat(run.findings())
          .extracting(finding -> finding.get("count") + " " + finding.get("blocked"))
          .containsExactlyInAnyOrder("3 1", "1 1");
      assertThat(run.records("end")).hasSize(2);
      assertThat(run.folder.resolve("redefined.log"))
          .content()
          .as("taken out, and put in again")
          .contains("name=org.postgresql.jdbc.PgConnection, count=2");
    }
  }

  @Test
  void aNewLevelAndANewFolderApplyToWhatIsKnownAlready() throws Exception {
    int port = remote.tcp();
    Jvm jvm = Jvm.withAgent("warnings=" + NETWORK);
    try (Live live =
        new Live(
            jvm,
            () -> {
              DataSource pool = Db.Kind.H2.pool(true);
              for (int i = 0; i < 3; i++) {
                pay(pool, new Socket(LOOPBACK, port));
                Live.pause();
              }
            })) {
      live.attach("violations=" + NETWORK);
      live.step();
      assertThat(live.top().at("/findings/0/level").asText()).isEqualTo("violation");
      live.attach("dir=" + jvm.folder.resolve("other"));
      live.step();
      JsonNode finding = live.finish().onlyFinding(NETWORK);

      assertThat(finding.get("level").asText() + " " + finding.get("count"))
          .isEqualTo("violation 2");
      assertThat(Run.txhound("report", jvm.folder.resolve("other").toString()))
          .startsWith("1 violation and 0 warnings in 1 transaction");
    }
  }

  @Test
  void topShowsAnOpenTransactionWithItsRouteAndBackendAndGoesOnUntilTheEnd() throws Exception {
    Jvm jvm = Jvm.withAgent();
    try (Live live =
        new Live(
            jvm,
            () -> {
              HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
              server.createContext(
                  "/",
                  exchange -> {
                    try (Connection c = postgres()) {
                      Files.writeString(
                          Path.of("backend"), "" + c.unwrap(PGConnection.class).getBackendPID());
                      c.setAutoCommit(false);
                      sql(c, "SELECT 'SECRET'");
                      Live.pause();
                    } catch (SQLException e) {
                      throw new IOException(e);
                    }
                    System.exit(0);
                  });
              server.start();
              get("http://" + LOOPBACK + ":" + server.getAddress().getPort() + "/orders/SECRET");
            })) {
      Process top =
          new ProcessBuilder(Jvm.tool("java"), "-jar", Jvm.JAR, "top", "" + live.pid()).start();
      BufferedReader views = new BufferedReader(new InputStreamReader(top.getInputStream(), UTF_8));
      AtomicInteger headings = new AtomicInteger();
      String first =
          views
              .lines()
              .takeWhile(line -> !line.startsWith("txhound ") || headings.incrementAndGet() < 2)
              .collect(joining("\n"));
      live.finish();

      assertThat(first)
          .contains("1 transaction, for ", "in the application's code", "GET /orders", "SELECT ?")
          .containsPattern("backend pid +" + Files.readString(jvm.folder.resolve("backend")))
          .doesNotContain("SECRET");
      assertThat(views.lines().collect(toList())).last().asString().endsWith("has ended.");
      assertThat(top.waitFor()).isZero();
    }
  }
}
