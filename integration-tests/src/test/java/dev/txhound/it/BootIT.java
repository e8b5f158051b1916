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
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Spring Boot service with JPA, Flyway and file logging, run from its executable jar. */
class BootIT {
  private static final List<String> PATHS =
      List.of(
          "pay",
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
    assertThat(run.folder.resolve("service.log")).content().contains("now paid");
  }

  private Run serveEveryPath(String boot, boolean sessionInView) throws Exception {
    Jvm jvm =
        Jvm.withAgent()
            .flags("-Dgateway=" + remote.http())
            .variable("SPRING_DATASOURCE_URL", Jvm.databaseUrl());
    jvm.flags("-Dschema=txhound_" + jvm.folder.getFileName());
    if (!sessionInView) {
      jvm.flags("-Dspring.jpa.open-in-view=false");
    }
    Process service = jvm.startJar(Path.of("boot-app", "target", boot, "app.jar"));
    try (OutputStream keepsItRunning = service.getOutputStream()) {
      String port =
          new BufferedReader(new InputStreamReader(service.getInputStream(), UTF_8)).readLine();
      assertThat(port).as("the port; see service.log in " + jvm.folder).isNotNull();
      for (String path : PATHS) {
        get("http://" + LOOPBACK + ":" + port + "/" + path);
      }
    }
    return jvm.await(service);
  }
}
