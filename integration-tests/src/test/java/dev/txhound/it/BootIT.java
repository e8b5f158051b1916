package dev.txhound.it;

import static dev.txhound.it.support.Run.HOLDING;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.SECOND;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A Spring Boot service with JPA, Flyway and file logging, run from its executable jar. */
@Tag("libraries")
class BootIT {
  private static final List<String> PATHS =
      List.of(
          "orders/secret7/pay",
          "twoPhase",
          "requiresNew",
          "joins",
          "afterCommit",
          "event",
          "asyncEvent",
          "awaitsAsync",
          "forgetsAsync");

  @AutoClose private final Remote remote = new Remote();

  @ParameterizedTest
  @CsvSource({"boot3, true", "boot3, false", "boot4, true", "boot4, false"})
  void faultyEndpointsGiveTheirFindingsAndCleanTwinsNone(String boot, boolean sessionInView)
      throws Exception {
    assumeTrue(Jvm.version() >= 17);
    Run run = serveEveryPath(boot, sessionInView);

    List<String> expected =
        new ArrayList<>(
            List.of(
                NETWORK + " at charge, since pay",
                NETWORK + " at charge, since awaitsAsync",
                SECOND + " at requiresNew, since requiresNew",
                HOLDING + " at charge, since afterCommit",
                HOLDING + " at charge, since event"));
    if (sessionInView) {
      expected.add(HOLDING + " at charge, since setStatus");
    }
    assertThat(run.findings())
        .as(run.err)
        .extracting(
            f ->
                f.get("rule").asText()
                    + " at "
                    + Run.method(f.get("site"))
                    + ", since "
                    + Run.method(f.at("/transaction/site")))
        .containsExactlyInAnyOrderElementsOf(expected);
    for (JsonNode finding : run.findings()) {
      assertThat(List.of(finding.get("site").asText(), finding.at("/transaction/site").asText()))
          .allMatch(
              site -> site.matches("com\\.example\\.service\\.[\\w.$]+\\(\\w+\\.java:\\d+\\)"));
      assertThat(finding.path("hint").asText().contains("spring.jpa.open-in-view=false"))
          .isEqualTo(sessionInView && finding.get("rule").asText().equals(HOLDING));
    }
    assertThat(run.findings())
        .extracting(finding -> finding.at("/request/route").asText())
        .contains("GET /orders/{id}/pay", "GET /awaitsAsync");
    assertThat(run.written()).doesNotContain("secret7");
    assertThat(run.folder.resolve("service.log")).content().contains("now paid");
  }

  @ParameterizedTest
  @ValueSource(strings = {"boot3", "boot4"})
  void aSearchStopsWithItsClientWhateverItsControllerReturns(String boot) throws Exception {
    assumeTrue(Jvm.version() >= 17);
    Jvm jvm = Jvm.withAgent("zombies=cancel");
    Run run =
        serve(
            jvm,
            boot,
            (port, pid) -> {
              for (String kind : List.of("plain", "callable", "future", "deferred")) {
                try (Socket client = new Socket(LOOPBACK, port)) {
                  client
                      .getOutputStream()
                      .write(
                          ("GET /search/" + kind + " HTTP/1.1\r\nHost: shop\r\n\r\n")
                              .getBytes(UTF_8));
                  Steps.await(() -> isSearching(jvm));
                }
                Steps.await(() -> !isSearching(jvm));
              }
            });
    assertThat(run.findings())
        .allMatch(finding -> Run.method(finding.get("site")).equals("search"));
    assertThat(run.onlyFinding(Run.ZOMBIE_QUERY).get("count").asInt()).isEqualTo(4);
  }

  @Test
  void afterAnAttachHungRequestsAreNamedInATransactionAndUnderSessionInView() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    remote.delayMillis = 600_000;
    serve(
        Jvm.withoutAgent(),
        "boot4",
        (port, pid) -> {
          for (String path : List.of("orders/1/pay", "twoPhase")) {
            Future<Void> unused =
                Steps.inBackground(() -> get("http://" + LOOPBACK + ":" + port + "/" + path));
          }
          Steps.await(() -> remote.heard.size() == 2);
          Run.txhound("attach", "" + pid);
          Steps.await(() -> Live.top(pid).at("/pools/0/inUse").asInt() == 2);

          assertThat(Live.top(pid).get("transactions"))
              .extracting(
                  row ->
                      row.get("doing").asText()
                          + " at "
                          + Run.method(row.path("at"))
                          + " "
                          + Run.method(row.path("site")))
              .containsExactly("io at charge pay", "io at charge ");
          remote.close();
          Steps.await(() -> Live.top(pid).get("transactions").isEmpty());
        });
  }

  private static boolean isSearching(Jvm jvm) throws SQLException {
    try (Connection admin = DriverManager.getConnection(Jvm.databaseUrl());
        Statement statement = admin.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND application_name = '"
                    + jvm.folder.getFileName()
                    + "'")) {
      return rows.next();
    }
  }

  private Run serveEveryPath(String boot, boolean sessionInView) throws Exception {
    Jvm jvm = Jvm.withAgent();
    if (!sessionInView) {
      jvm.flags("-Dspring.jpa.open-in-view=false");
    }
    return serve(
        jvm,
        boot,
        (port, pid) -> {
          for (String path : PATHS) {
            get("http://" + LOOPBACK + ":" + port + "/" + path);
          }
        });
  }

  private interface Visit {
    void to(int port, long pid) throws Exception;
  }

  private Run serve(Jvm jvm, String boot, Visit visit) throws Exception {
    jvm.flags("-Dgateway=" + remote.http(), "-Dschema=txhound_" + jvm.folder.getFileName())
        .variable(
            "SPRING_DATASOURCE_URL",
            Jvm.databaseUrl() + "&ApplicationName=" + jvm.folder.getFileName());
    Process service = jvm.startJar(Path.of("boot-app", "target", boot, "app.jar"));
    try (OutputStream keepsItRunning = service.getOutputStream()) {
      String port =
          new BufferedReader(new InputStreamReader(service.getInputStream(), UTF_8)).readLine();
      assertThat(port).as("the port; see service.log in " + jvm.folder).isNotNull();
      visit.to(Integer.parseInt(port), service.pid());
    }
    return jvm.await(service);
  }
}
