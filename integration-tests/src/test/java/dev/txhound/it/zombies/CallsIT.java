package dev.txhound.it.zombies;

import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.echo;
import static dev.txhound.it.support.Steps.inBackground;
import static dev.txhound.it.zombies.Queries.FOR_EVER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Outbound calls to a server that never answers. */
@Tag("libraries")
class CallsIT {
  @AutoClose private final Remote remote = new Remote();

  /** Each sends one request, and waits with no timeout of its own. */
  enum Caller {
    URL_CONNECTION {
      @Override
      void call(String url) throws IOException {
        HttpURLConnection post = (HttpURLConnection) URI.create(url).toURL().openConnection();
        post.setDoOutput(true);
        post.getInputStream().close();
      }
    },
    HTTP_CLIENT {
      @Override
      void call(String url) throws Exception {
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(URI.create(url)).build(),
                HttpResponse.BodyHandlers.ofString());
      }
    },
    HTTP_CLIENT_ASYNC {
      @Override
      void call(String url) throws Exception {
        HttpClient.newHttpClient()
            .sendAsync(
                HttpRequest.newBuilder(URI.create(url)).build(),
                HttpResponse.BodyHandlers.ofString())
            .thenApply(HttpResponse::body)
            .get();
      }
    },
    APACHE_4 {
      @Override
      void call(String url) throws IOException {
        org.apache.http.impl.client.HttpClients.createSystem()
            .execute(new org.apache.http.client.methods.HttpGet(url))
            .close();
      }
    },
    APACHE_5 {
      @Override
      void call(String url) throws IOException {
        org.apache.hc.client5.http.impl.classic.HttpClients.createSystem()
            .execute(new org.apache.hc.client5.http.classic.methods.HttpGet(url), answer -> null);
      }
    },
    OKHTTP {
      @Override
      void call(String url) throws IOException {
        new okhttp3.OkHttpClient.Builder()
            .readTimeout(0, TimeUnit.SECONDS)
            .build()
            .newCall(new okhttp3.Request.Builder().url(url).build())
            .execute()
            .close();
      }
    },
    RAW_SOCKET {
      @Override
      void call(String url) throws IOException {
        URI uri = URI.create(url);
        try (Socket socket =
            url.startsWith("https")
                ? SSLSocketFactory.getDefault().createSocket(LOOPBACK, uri.getPort())
                : new Socket(LOOPBACK, uri.getPort())) {
          socket
              .getOutputStream()
              .write(("GET " + url + " HTTP/1.1\r\nHost: gateway\r\n\r\n").getBytes(UTF_8));
          assertThat(socket.getInputStream().read()).isPositive();
        }
      }
    },
    WEB_CLIENT {
      @Override
      void call(String url) {
        org.springframework.web.reactive.function.client.WebClient.create(url)
            .get()
            .retrieve()
            .toBodilessEntity()
            .block();
      }
    },
    JETTY {
      @Override
      void call(String url) throws Exception {
        org.eclipse.jetty.client.HttpClient client = new org.eclipse.jetty.client.HttpClient();
        client.setIdleTimeout(0);
        client.start();
        client.GET(url);
      }
    };

    abstract void call(String url) throws Exception;

    static List<Caller> runnable() throws Exception {
      return List.of(values()).subList(0, values().length - (Jvm.version() >= 17 ? 0 : 2));
    }
  }

  private static Throwable failureOf(Scenario call) {
    return Objects.requireNonNullElse(
        org.assertj.core.api.Assertions.catchThrowable(call::run),
        new AssertionError("it was answered"));
  }

  private static void assertEndedByIoException(Object caller, Throwable failure) {
    assertThat(Stream.iterate(failure, Objects::nonNull, Throwable::getCause))
        .as("%s after %s", caller, failure)
        .anyMatch(IOException.class::isInstance);
  }

  @ParameterizedTest
  @Tag("jdk")
  @ValueSource(booleans = {false, true})
  void aHangUpEndsEachClientsCallWhichIsNotSentAgain(boolean tls) throws Exception {
    List<Caller> callers = new ArrayList<>(Caller.runnable());
    String frozen = (tls ? remote.https() : remote.http()) + "/frozen?" + FOR_EVER;
    String heard = remote.count();
    Run run =
        WebServer.JDK
            .jvm("zombies=cancel")
            .run(
                () -> {
                  BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();
                  WebServer.JDK.start(
                      (path, reply) ->
                          failures.add(
                              failureOf(() -> Caller.valueOf(path.substring(1)).call(frozen))));
                  for (Caller caller : callers) {
                    try (Client client = Client.plain().get("/" + caller)) {
                      Steps.await(
                          () ->
                              Steps.read(heard)
                                  .equals(String.valueOf(callers.indexOf(caller) + 1)));
                    }
                    assertEndedByIoException(caller, failures.take());
                  }
                });
    assertThat(remote.heard).hasSameSizeAs(callers);
    assertThat(run.verdicts()).containsOnly(Run.ZOMBIE_CALL + " in call");
    assertThat(run.findings().stream().mapToInt(finding -> finding.get("count").asInt()).sum())
        .isEqualTo(callers.size());
  }

  @Test
  void aCallIsLeftAloneByDefaultAndIfNobodyWaitsForIt() throws Exception {
    String slow = remote.http() + "/slow?800";
    String heard = remote.count();
    for (String zombies : List.of("report", "cancel")) {
      remote.heard.clear();
      Run run =
          WebServer.JDK
              .jvm("zombies=" + zombies)
              .run(
                  () -> {
                    CompletableFuture<Void> answered = new CompletableFuture<>();
                    WebServer.JDK.start(
                        (path, reply) -> {
                          if (zombies.equals("report")) {
                            Steps.get(slow);
                          } else {
                            Future<?> ping =
                                HttpClient.newHttpClient()
                                    .sendAsync(
                                        HttpRequest.newBuilder(URI.create(slow)).build(),
                                        HttpResponse.BodyHandlers.discarding());
                            Steps.await(ping::isDone);
                            ping.get();
                          }
                          answered.complete(null);
                        });
                    try (Client client = Client.plain().get("/listings")) {
                      Steps.await(() -> Steps.read(heard).equals("1"));
                    }
                    answered.get(1, TimeUnit.MINUTES);
                  });
      assertThat(run.findings()).hasSize(zombies.equals("report") ? 1 : 0);
    }
  }

  @Test
  void aDeadlineEndsACall() throws Exception {
    String frozen = remote.http() + "/frozen?" + FOR_EVER;
    Run run =
        WebServer.JDK
            .jvm("deadline=200ms")
            .run(
                () -> {
                  WebServer.JDK.start((path, reply) -> Steps.get(frozen));
                  assertThat(Client.plain().get("/listings").status()).isEqualTo(500);
                });
    assertThat(run.onlyFinding(Run.ZOMBIE_CALL).get("hint").asText()).contains("deadline");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void callTimeoutFreesAJob(boolean tls) throws Exception {
    List<Caller> callers = new ArrayList<>(Caller.runnable());
    callers.remove(Caller.JETTY);
    String frozen = (tls ? remote.https() : remote.http()) + "/frozen?" + FOR_EVER;
    Run run =
        Jvm.withAgent("call-timeout=500ms")
            .flags(Remote.trustFlags())
            .run(
                () -> {
                  for (Caller caller : callers) {
                    assertEndedByIoException(caller, failureOf(() -> caller.call(frozen)));
                  }
                });
    assertThat(remote.heard).hasSizeLessThanOrEqualTo(callers.size());
    assertThat(run.verdicts()).containsOnly(Run.ZOMBIE_CALL + " in call");
  }

  private static InputStream stream(HttpClient client, String url) throws Exception {
    return client
        .send(
            HttpRequest.newBuilder(URI.create(url)).build(),
            HttpResponse.BodyHandlers.ofInputStream())
        .body();
  }

  @Test
  @Tag("jdk")
  void callsThatAreOverNeverTimeOut() throws Exception {
    List<Caller> callers = new ArrayList<>(Caller.runnable());
    String url = remote.http() + "/?100";
    Run run =
        Jvm.withAgent("call-timeout=2s")
            .run(
                () -> {
                  for (Caller caller : callers) {
                    caller.call(url);
                  }
                  HttpClient client = HttpClient.newHttpClient();
                  assertThat(stream(client, url).readAllBytes()).isNotEmpty();
                  stream(client, trickling(1)).close();
                  Thread.sleep(2500);
                });
    assertThat(run.findings()).isEmpty();
  }

  /** Announces 20 bytes, and sends so many of them, one by one. */
  private static String trickling(int bytes) throws IOException {
    ServerSocket server = new ServerSocket(0, 0, InetAddress.getByName(LOOPBACK));
    Future<Void> unused =
        inBackground(
            () -> {
              try (Socket socket = server.accept()) {
                assertThat(socket.getInputStream().read(new byte[4096])).isPositive();
                socket
                    .getOutputStream()
                    .write("HTTP/1.1 200 OK\r\nContent-Length: 20\r\n\r\n".getBytes(UTF_8));
                for (int i = 0; i < bytes; i++) {
                  Thread.sleep(100);
                  socket.getOutputStream().write('.');
                }
                assertThat(socket.getInputStream().read()).isNegative();
              }
            });
    return "http://" + LOOPBACK + ":" + server.getLocalPort();
  }

  @Test
  @Tag("jdk")
  void callTimeoutSparesASlowAnswerABrokerAndTheDatabaseButNotAnAnswerThatStalls()
      throws Exception {
    int broker = remote.tcp();
    Run run =
        Jvm.withAgent("call-timeout=1s")
            .run(
                () -> {
                  Socket idle = new Socket(LOOPBACK, broker);
                  echo(idle, "SUBSCRIBE orders\r\n");
                  List<Future<Void>> spared =
                      List.of(
                          inBackground(
                              () -> assertThat(idle.getInputStream().read()).isEqualTo('!')),
                          inBackground(() -> Steps.get(trickling(20))),
                          inBackground(() -> Caller.HTTP_CLIENT.call(trickling(20))),
                          inBackground(() -> new Queries().sleep(2000)));
                  assertEndedByIoException("a stream", failureOf(() -> Steps.get(trickling(2))));
                  assertEndedByIoException(
                      "a future", failureOf(() -> Caller.HTTP_CLIENT.call(trickling(2))));
                  assertEndedByIoException(
                      "a body",
                      failureOf(
                          () -> stream(HttpClient.newHttpClient(), trickling(2)).readAllBytes()));
                  idle.getOutputStream().write('!');
                  for (Future<Void> one : spared) {
                    one.get();
                  }
                });
    assertThat(run.verdicts())
        .containsExactlyInAnyOrder(
            Run.ZOMBIE_CALL + " in get",
            Run.ZOMBIE_CALL + " in stream",
            Run.ZOMBIE_CALL + " in call");
  }
}
