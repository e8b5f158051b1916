package dev.txhound.it.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import dev.txhound.it.support.Suite;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.reactive.function.client.WebClient;

/** Which test answers for a request to a server in the same JVM. */
class OwnServerIT {
  private static Run gate(int exitCode, Class<?> tests, String server) throws Exception {
    return Suite.run(
        Jvm.withAgent("mode=fail").flags("-Dserver=" + server).exitingWith(exitCode), tests);
  }

  /** The path /pay is faulty, and any other is clean. */
  abstract static class Served {
    static final HttpClient CLIENT = HttpClient.newHttpClient();
    static String url;

    @BeforeAll
    static void start() throws Exception {
      url =
          "http://127.0.0.1:"
              + (System.getProperty("server").equals("tomcat") ? OnTomcat.start() : startJdk());
      send("/set-up").join();
    }

    static int startJdk() throws IOException {
      HttpServer server = HttpServer.create(new InetSocketAddress(Steps.LOOPBACK, 0), 0);
      server.setExecutor(Executors.newFixedThreadPool(2));
      server.createContext(
          "/",
          exchange -> {
            handle(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('.');
            exchange.close();
          });
      server.start();
      return server.getAddress().getPort();
    }

    static void handle(String path) {
      if (path.equals("/pay")) {
        Shop.pay();
      } else {
        Shop.payInTwoPhases();
      }
    }

    static CompletableFuture<?> send(String path) {
      return CLIENT.sendAsync(
          HttpRequest.newBuilder(URI.create(url + path)).build(),
          HttpResponse.BodyHandlers.discarding());
    }
  }

  static final class OnTomcat extends HttpServlet {
    static int start() throws Exception {
      Tomcat tomcat = new Tomcat();
      tomcat.setPort(0);
      tomcat.getConnector().setProperty("address", Steps.LOOPBACK);
      Context context = tomcat.addContext("", null);
      Tomcat.addServlet(context, "shop", new OnTomcat()).addMapping("/*");
      tomcat.start();
      return tomcat.getConnector().getLocalPort();
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      Served.handle(request.getPathInfo());
      response.getOutputStream().write('.');
    }
  }

  static class InTurn extends Served {
    @Test
    void cleanBefore() throws Exception {
      Steps.get(url + "/two-phase");
    }

    @Test
    void guiltyByHttpClient() {
      send("/pay").join();
    }

    @Test
    void guiltyBySocket() throws Exception {
      Steps.get(url + "/pay");
    }

    @Test
    void stillClean() {
      send("/two-phase").join();
    }
  }

  @ParameterizedTest
  @Tag("jdk")
  @ValueSource(strings = {"jdk", "tomcat"})
  void theTestThatSentTheRequest(String server) throws Exception {
    assumeTrue(server.equals("jdk") || Jvm.version() >= 17);
    Run run = gate(0, InTurn.class, server);
    assertThat(Suite.failed(run)).containsExactly("guiltyByHttpClient", "guiltyBySocket");
    assertThat(Suite.passed(run)).containsExactly("cleanBefore", "stillClean");
    run.onlyFinding(Run.NETWORK);
  }

  static class OnAnEventLoop extends Served {
    static void call(String path) {
      WebClient.create(url).get().uri(path).retrieve().toBodilessEntity().block();
    }

    @Test
    void clean() {
      call("/two-phase");
    }

    @Test
    void guilty() {
      call("/pay");
    }
  }

  @Test
  void alsoThroughAnEventLoop() throws Exception {
    assumeTrue(Jvm.version() >= 17);
    assertThat(Suite.failed(gate(0, OnAnEventLoop.class, "tomcat"))).containsExactly("guilty");
  }

  @Execution(ExecutionMode.CONCURRENT)
  static class SideBySide extends Served {
    static final CyclicBarrier BOTH = new CyclicBarrier(2);

    @Test
    void first() throws Exception {
      send("/two-phase").join();
      BOTH.await();
      BOTH.await();
    }

    @Test
    void second() throws Exception {
      BOTH.await();
      send("/pay").join();
      BOTH.await();
    }
  }

  static class BesideAScheduler extends Served {
    @Test
    void first() {
      send("/two-phase").join();
    }

    @Test
    void second() throws Exception {
      send("/two-phase").join();
      CountDownLatch paid = new CountDownLatch(1);
      Future<?> unused =
          Executors.newScheduledThreadPool(1)
              .scheduleAtFixedRate(
                  () -> {
                    send("/pay").join();
                    paid.countDown();
                  },
                  0,
                  1,
                  TimeUnit.HOURS);
      paid.await();
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {SideBySide.class, BesideAScheduler.class})
  void withTwoCallersItIsTheRunThatFails(Class<?> tests) throws Exception {
    BlameIT.assertOnlyTheRunFailed(gate(3, tests, "jdk"));
  }
}
