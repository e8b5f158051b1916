package dev.txhound.it.zombies;

import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.zombies.Queries.A_WHILE;
import static dev.txhound.it.zombies.Queries.FOR_EVER;
import static dev.txhound.it.zombies.Queries.awaitRunning;
import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import okhttp3.Call;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each server shows of its clients. */
@Tag("libraries")
class HangUpsIT {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  /** The last word of the path says what to do. */
  private static Queries serve(WebServer server) throws Exception {
    Queries queries = new Queries();
    server.start(
        (path, reply) -> {
          if (path.endsWith("/whole")) {
            reply.whole();
          } else if (path.endsWith("/closed")) {
            reply.closed();
          } else if (path.endsWith("/begun")) {
            reply.begun();
          }
          queries.sleep(path.startsWith("/patient") ? A_WHILE : FOR_EVER);
        });
    return queries;
  }

  private static void hangUp(Queries queries, Scenario how) throws Exception {
    awaitRunning(1);
    how.run();
    queries.expectCancelled();
    awaitRunning(0);
  }

  private static void stay(Queries queries) throws Exception {
    try (Client pipelining = Client.plain().get("/patient")) {
      awaitRunning(1);
      pipelining.get("/patient");
      // It reads nothing until both are done.
      queries.expectFinished();
      queries.expectFinished();
      assertThat(List.of(pipelining.status(), pipelining.status())).containsOnly(200);
    }
    for (String finished : List.of("/patient/whole", "/patient/closed")) {
      try (Client answered = Client.plain().get(finished)) {
        assertThat(answered.status()).isEqualTo(200);
      }
      queries.expectFinished();
    }
  }

  private static final class OverHttp2 {
    static void resetOneOfTwoStreams(Queries queries) throws Exception {
      OkHttpClient client =
          new OkHttpClient.Builder().protocols(List.of(Protocol.H2_PRIOR_KNOWLEDGE)).build();
      String url = "http://" + LOOPBACK + ":" + WebServer.port;
      Call impatient = client.newCall(new Request.Builder().url(url + "/listings").build());
      Call other = client.newCall(new Request.Builder().url(url + "/listings").build());
      Future<Void> unused = inBackground(() -> impatient.execute().close());
      awaitRunning(1);
      unused = inBackground(() -> other.execute().close());
      awaitRunning(2);
      impatient.cancel();
      queries.expectCancelled();
      try (Response answer =
          client.newCall(new Request.Builder().url(url + "/patient").build()).execute()) {
        assertThat(answer.code()).isEqualTo(200);
        // An unread body is reset too, and Tomcat drops a connection after a few resets.
        assertThat(answer.body().string()).isEqualTo(".");
      }
      queries.expectFinished();
      assertThat(client.connectionPool().connectionCount()).isOne();
      hangUp(queries, other::cancel);
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"JDK", "TOMCAT_9"})
  void aQueryIsCancelledHoweverItsClientLeavesAndNotWhileItStays(WebServer server)
      throws Exception {
    leaveAndStay(server);
  }

  /** Both run on Java 11, and Tomcat takes virtual threads where there are any. */
  @ParameterizedTest
  @Tag("jdk")
  @EnumSource(names = {"JDK", "TOMCAT_9"})
  void soItIsOnEachJdk(WebServer server) throws Exception {
    leaveAndStay(server);
  }

  private static void leaveAndStay(WebServer server) throws Exception {
    boolean hasHttp2 = server != WebServer.JDK;
    boolean hasServlets =
        !List.of(WebServer.JDK, WebServer.JETTY, WebServer.UNDERTOW).contains(server);
    Run run =
        server
            .jvm("zombies=cancel")
            .run(
                () -> {
                  Queries queries = serve(server);
                  hangUp(
                      queries,
                      Client.plain()
                              .get(
                                  "/listings/4711?token=secret",
                                  "traceparent: 00-" + TRACE + "-00f067aa0ba902b7-01",
                                  "Cookie: secret")
                          ::close);
                  hangUp(queries, Client.plain().get("/listings")::reset);
                  hangUp(queries, Client.secure().get("/listings")::close);
                  hangUp(queries, Client.plain().get("/listings/begun")::close);
                  Client withBody = Client.plain().get("/listings", "Content-Length: 20000");
                  withBody.socket.getOutputStream().write(new byte[20_000]);
                  hangUp(queries, withBody::close);
                  stay(queries);
                  if (hasHttp2) {
                    OverHttp2.resetOneOfTwoStreams(queries);
                  }
                  if (hasServlets) {
                    for (String way : List.of("dispatch", "start", "executor")) {
                      hangUp(queries, Client.plain().get("/async/" + way)::close);
                    }
                  }
                });
    int left = 5 + (hasHttp2 ? 2 : 0) + (hasServlets ? 3 : 0);
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", left));
    JsonNode finding = run.onlyFinding(Run.ZOMBIE_QUERY);
    assertThat(finding.get("count").asInt()).isEqualTo(left);
    assertThat(Run.method(finding.get("site"))).isEqualTo("run");
    assertThat(finding.at("/request/route").asText()).isEqualTo("GET " + server.routeOfListing());
    assertThat(finding.at("/request/traceId").asText()).isEqualTo(TRACE);
    assertThat(run.written()).doesNotContain("secret", "/4711");
  }

  @Test
  void byDefaultItRunsOnAndItsWastedTimeIsReported() throws Exception {
    Run run =
        WebServer.JDK
            .jvm()
            .run(
                () -> {
                  Queries queries = new Queries();
                  WebServer.JDK.start((path, reply) -> queries.sleep(1500));
                  try (Client client =
                      Client.plain().get("/3f9a1c/secret", "X-B3-TraceId: 80f198ee56343ba8")) {
                    awaitRunning(1);
                  }
                  queries.expectFinished();
                });
    JsonNode finding = run.onlyFinding(Run.ZOMBIE_QUERY);
    assertThat(finding.get("lostMillis").asDouble()).isPositive();
    assertThat(finding.get("request").toString())
        .isEqualTo("{\"route\":\"GET /*\",\"traceId\":\"80f198ee56343ba8\"}");
    assertThat(cancellations(run)).isEmpty();
    assertThat(Run.txhound("report", run.logs().toString()))
        .contains("after the caller left", "the HTTP client hung up");
  }

  @Test
  @Tag("jdk")
  void withoutLinuxsOwnFlagAPlainHangUpIsStillSeen() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    Run run =
        WebServer.JDK
            .jvm("zombies=cancel")
            .flags("-Dos.name=FreeBSD")
            .run(
                () -> {
                  System.setProperty("os.name", "Linux");
                  Queries queries = serve(WebServer.JDK);
                  hangUp(queries, Client.plain().get("/listings")::close);
                  stay(queries);
                });
    assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", 1));
  }
}
