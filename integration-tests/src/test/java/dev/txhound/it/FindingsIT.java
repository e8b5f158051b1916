package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.echo;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What makes two sightings one finding, what a finding says, and what it never says. */
@ShortClassPath
class FindingsIT {
  @AutoClose private final Remote remote = new Remote();

  private static void checkout(DataSource pool, Scenario call) throws Exception {
    try (Connection c = pool.getConnection()) {
      c.setAutoCommit(false);
      update(c);
      call.run();
      c.commit();
    }
  }

  private static void charge(String url) throws IOException {
    get(url);
  }

  private static void sendReceipt(String url) throws IOException {
    get(url);
  }

  private static void payAndTell(DataSource pool, String url) throws Exception {
    try (Connection c = pool.getConnection()) {
      c.setAutoCommit(false);
      update(c);
      charge(url);
      charge(url);
      sendReceipt(url);
      c.commit();
    }
  }

  @Test
  @Tag("jdk")
  void twoCallersOfASharedHelperAreTwoFindingsWhateverThePort() throws Exception {
    String first = remote.http();
    String second = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  HikariDataSource pool = Db.Kind.POSTGRESQL.pool(true);
                  payAndTell(pool, first);
                  payAndTell(pool, second);
                });
    assertThat(run.findings())
        .extracting(finding -> Run.method(finding.get("via")))
        .containsExactlyInAnyOrder("charge", "sendReceipt");
    for (JsonNode finding : run.findings()) {
      assertThat(finding.get("count").asInt()).isEqualTo(2);
      assertThat("http://" + finding.get("target").asText()).isEqualTo(first);
      assertThat(finding.get("site").asText())
          .matches("dev\\.txhound\\.it\\.support\\.Steps\\.get\\(Steps\\.java:\\d+\\)");
      assertThat(finding.at("/transaction/site").asText())
          .matches(".*FindingsIT\\.payAndTell\\(FindingsIT\\.java:\\d+\\)");
    }
    assertThat(run.err.split("txhound: network-in-transaction", -1)).hasSize(3);
    assertThat(run.err)
        .contains(
            "Steps.java:",
            "FindingsIT.java:",
            "UPDATE orders SET status = ? WHERE id = ?",
            "Commit first");
    assertThat(run.out).isEmpty();
  }

  @Test
  void packagesOverridesWhatCountsAsTheApplication() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent("packages=" + FindingsIT.class.getName())
            .run(() -> inTransaction(() -> charge(url)));
    assertThat(run.verdicts()).containsExactly(NETWORK + " in charge");
  }

  @Test
  void repeatsOnManyThreadsAreCountedExactlyInASmallLog() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  HikariDataSource pool = Db.Kind.H2.pool(true);
                  List<Future<Void>> workers = new ArrayList<>();
                  for (int i = 0; i < 4; i++) {
                    Socket socket = new Socket(LOOPBACK, port);
                    workers.add(
                        inBackground(
                            () -> {
                              for (int n = 0; n < 2500; n++) {
                                checkout(pool, () -> echo(socket, "hey"));
                              }
                            }));
                  }
                  for (Future<Void> worker : workers) {
                    worker.get();
                  }
                });
    assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isEqualTo(10_000);
    assertThat(run.rows("transactions"))
        .singleElement()
        .extracting(row -> row.get("commits").asInt())
        .isEqualTo(10_000);
    assertThat(run.written().length()).isLessThan(200_000);
  }

  @Test
  void jvmsMergeIntoOneFinding() throws Exception {
    List<String> command = new ArrayList<>(List.of("report"));
    for (String url : List.of(remote.http(), remote.http())) {
      command.add(Jvm.withAgent().run(() -> inTransaction(() -> charge(url))).logs().toString());
    }
    assertThat(Run.txhound(command.toArray(new String[0])))
        .startsWith("1 violation and 0 warnings in 2 transactions from 2 JVMs.")
        .doesNotContain("\u001b");
  }

  @Test
  void noSecretIsWritten() throws Exception {
    String url = remote.http().replace("//", "//user:SECRET@") + "/hooks/SECRET?token=SECRET";
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Thread.currentThread().setName("SECRET");
                  try (Connection c = postgres()) {
                    c.setAutoCommit(false);
                    sql(
                        c,
                        "SELECT 'it''s SECRET', E'\\'SECRET', $a$SECRET$a$, 4111111111111111 -- SECRET");
                    PreparedStatement bound = c.prepareStatement("SELECT /* SECRET */ ?");
                    bound.setString(1, "SECRET");
                    bound.execute();
                    refused(() -> sql(c, "SELECT 'SECRET'::int"));
                    get(url);
                  }
                });
    assertThat(run.onlyFinding(NETWORK).at("/transaction/sql"))
        .extracting(JsonNode::asText)
        .containsExactly("SELECT ?, ?, ?, ?", "SELECT ?", "SELECT ?::int");
    assertThat(run.written()).doesNotContain("SECRET", "4111111111111111");
  }

  @Test
  void aStatementKeepsItsSqlHoweverManyOthersAreOpen() throws Exception {
    String url = remote.http();
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = Db.Kind.HSQLDB.connect()) {
                    PreparedStatement cached = c.prepareStatement("SELECT status FROM orders");
                    for (int i = 0; i < 50; i++) {
                      c.prepareStatement("SELECT id FROM orders");
                    }
                    c.setAutoCommit(false);
                    cached.execute();
                    get(url);
                  }
                });
    assertThat(run.onlyFinding(NETWORK).at("/transaction/sql/0").asText())
        .isEqualTo("SELECT status FROM orders");
  }

  @Test
  void aHungCallIsOnDiskAndOnTheConsoleWhenTheJvmIsKilled() throws Exception {
    String url = remote.http() + "/?600000";
    Jvm jvm = Jvm.withAgent("long=300ms").exitingWith(137);
    Process process = jvm.start(() -> inTransaction(() -> get(url)));
    try {
      BufferedReader console =
          new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8));
      assertThat(console.readLine()).startsWith("txhound: " + NETWORK);
      await(() -> Run.txhound("report", jvm.folder.toString()).contains("explains    " + LONG));
    } finally {
      process.toHandle().destroyForcibly();
    }
    assertThat(jvm.await(process).findings())
        .extracting(finding -> finding.get("rule").asText())
        .containsExactlyInAnyOrder(NETWORK, LONG);
  }
}
