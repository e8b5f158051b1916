package dev.txhound.it.stacks;

import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.ZOMBIE_QUERY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Project;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * What a user with no configuration gets on any stack. Each stack has the same library of books in
 * a folder of {@code stacks}, which its README describes.
 */
@Tag("stacks")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
abstract class StackTest {
  private static final int POOL_SIZE = 4;
  private static final int ROUNDS = 6;

  private final String stack;
  private final String server;
  private final Remote remote = new Remote();
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private Project project;
  private String name;
  private String gateway;

  StackTest(String stack) {
    this(stack, "");
  }

  /** For a folder with a Maven profile for each server, whose name its script is given too. */
  StackTest(String stack, String server) {
    this.stack = stack;
    this.server = server;
  }

  /** The path beneath which the library is served. */
  String root() {
    return "";
  }

  /** Makes the requests that only this stack has, and returns the verdicts that they must add. */
  List<String> askMore(int port) throws Exception {
    return List.of();
  }

  void checkMore(Run run) throws Exception {}

  @BeforeAll
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void build() throws Exception {
    Path scratch = Jvm.withoutAgent().folder;
    name = scratch.getFileName().toString();
    gateway = remote.http();
    project = new Project(scratch, stack).copy(Path.of("stacks", stack), ".");
    project.shell(0, "mvn -B -q package -DskipTests" + profile());
  }

  private String profile() {
    return server.isEmpty() ? "" : " -P" + server;
  }

  @AfterAll
  void stop() throws Exception {
    remote.close();
    project.close();
  }

  private Process start(String lines, String options, int port, Path output) throws IOException {
    return project.start(
        lines,
        output,
        Map.of(
            "AGENT", "-javaagent:" + Jvm.JAR + "=" + options,
            "JDK_JAVA_OPTIONS", Jvm.QUICK_COMPILER,
            "PORT", "" + port,
            "JDBC_URL", Jvm.databaseUrl() + "&ApplicationName=" + name,
            "GATEWAY", gateway));
  }

  private interface Visit {
    void to(int port) throws Exception;
  }

  private Run serve(String options, Visit visit) throws Exception {
    remote.heard.clear();
    int port = Services.freePort();
    Path folder = Files.createTempDirectory(project.folder, "run");
    Path console = folder.resolve("console.txt");
    Process started =
        start("sh start.sh " + server, options + "dir=" + folder.resolve("txhound"), port, console);
    try {
      Steps.await(() -> !started.isAlive() || status(port, "GET /ready") == 200);
      assertThat(started.isAlive()).as(Files.readString(console)).isTrue();
      visit.to(port);
      // A false leak would show a second after its request.
      Thread.sleep(1500);
    } finally {
      List<ProcessHandle> all =
          Stream.concat(started.descendants(), Stream.of(started.toHandle())).collect(toList());
      all.forEach(ProcessHandle::destroy);
      all.forEach(
          process ->
              process
                  .onExit()
                  .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                  .join()
                  .destroyForcibly());
    }
    return new Run(folder, "", Files.readString(console));
  }

  private void askAllAtOnce(int port, int statusOfGuilty) throws Exception {
    List<Future<Void>> requests = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      requests.add(expect(statusOfGuilty, port, "POST /books/" + round + "/lend"));
      requests.add(expect(200, port, "POST /books/" + round + "/renew"));
      requests.add(expect(200, port, "GET /news"));
    }
    for (Future<Void> request : requests) {
      request.get();
    }
  }

  private void checkCall(Run run, int blocked) throws Exception {
    JsonNode call =
        run.findings().stream()
            .filter(found -> Run.method(found.get("site")).equals("lend"))
            .findAny()
            .orElseThrow();
    assertThat(call.get("count").asInt()).isEqualTo(ROUNDS);
    assertThat(call.get("blocked").asInt()).isEqualTo(blocked);
    assertThat(call.get("target").asText()).isEqualTo(gateway.replace("http://", ""));
    assertThat(call.at("/transaction/site").asText())
        .startsWith("com.example.library.Loans.lend(Loans.");
    assertThat(call.at("/request/route").asText()).isEqualTo("POST " + root() + "/books/{id}/lend");
  }

  @Test
  void withNoOptionEachGuiltyCallIsCounted() throws Exception {
    Run run = serve("", port -> askAllAtOnce(port, 200));
    assertThat(remote.heard).as(run.err).hasSize(3 * ROUNDS);
    // A server's first call can take long enough for a warning, which the call explains.
    assertThat(run.verdicts())
        .as(run.err)
        .filteredOn(verdict -> !verdict.equals(LONG + " in lend"))
        .containsExactly(NETWORK + " in lend");
    checkCall(run, 0);
  }

  @Test
  void onlyTheGuiltyRequestIsBlockedAndAZombieIsCancelled() throws Exception {
    List<String> verdicts =
        new ArrayList<>(List.of(NETWORK + " in lend", ZOMBIE_QUERY + " in search"));
    Run run =
        serve(
            "mode=block,zombies=cancel,",
            port -> {
              askAllAtOnce(port, 500);
              verdicts.addAll(askMore(port));
              try (Socket leaving = new Socket(Steps.LOOPBACK, port)) {
                String search = "GET " + root() + "/search HTTP/1.1\r\nHost: library\r\n\r\n";
                leaving.getOutputStream().write(search.getBytes(UTF_8));
                Steps.await(this::isSearching);
              }
              Steps.await(() -> !isSearching());
            });
    assertThat(remote.heard).as(run.err).containsOnly("/renewed", "/news").hasSize(2 * ROUNDS);
    assertThat(run.verdicts()).as(run.err).containsExactlyInAnyOrderElementsOf(verdicts);
    checkCall(run, ROUNDS);
    assertThat(run.rows("pools"))
        .extracting(pool -> pool.get("size").asInt())
        .containsOnlyOnce(POOL_SIZE);
    assertThat(run.rows("cancellations"))
        .extracting(row -> row.get("cause").asText())
        .containsExactly("client-gone");
    checkMore(run);
  }

  @Test
  void onlyTheGuiltyTestsFail() throws Exception {
    assumeTrue(
        Files.exists(project.folder.resolve("src/test")),
        "its tests do not run in the build's JVM");
    Path output = project.folder.resolve("tests.txt");
    start(
            "mvn -B test -DargLine=$AGENT" + profile(),
            "mode=fail,dir=target/txhound",
            Services.freePort(),
            output)
        .waitFor();
    Map<String, String> results = project.results("target");
    assertThat(results).as(Files.readString(output)).hasSizeGreaterThan(1);
    assertThat(Project.failed(results))
        .isNotEmpty()
        .isEqualTo(
            results.keySet().stream().filter(test -> test.contains(".guilty")).collect(toList()))
        .allMatch(test -> results.get(test).contains(NETWORK));
  }

  Future<Void> expect(int status, int port, String request) {
    return Steps.inBackground(
        () -> assertThat(status(port, request)).as(request).isEqualTo(status));
  }

  private int status(int port, String request) throws InterruptedException {
    String[] words = request.split(" ", 2);
    try {
      return client
          .send(
              HttpRequest.newBuilder(
                      URI.create("http://" + Steps.LOOPBACK + ":" + port + root() + words[1]))
                  .method(words[0], HttpRequest.BodyPublishers.noBody())
                  .build(),
              HttpResponse.BodyHandlers.discarding())
          .statusCode();
    } catch (IOException notUpYet) {
      return 0;
    }
  }

  private boolean isSearching() throws SQLException {
    try (Connection admin = DriverManager.getConnection(Jvm.databaseUrl());
        PreparedStatement sleepers =
            admin.prepareStatement(
                "SELECT 1 FROM pg_stat_activity WHERE application_name = ? AND wait_event = 'PgSleep'")) {
      sleepers.setString(1, name);
      return sleepers.executeQuery().next();
    }
  }
}
