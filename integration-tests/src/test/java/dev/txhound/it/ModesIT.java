package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.PROCESS;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.assertBlocked;
import static dev.txhound.it.support.Steps.echo;
import static dev.txhound.it.support.Steps.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ScenarioMain;
import dev.txhound.it.support.ShortClassPath;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Blocking, failing, ignoring and allowing. */
@ShortClassPath("org/apache/httpcomponents")
class ModesIT {
  @AutoClose private final Remote remote = new Remote();

  private static void violate() throws Exception {
    inTransaction(() -> Files.writeString(Path.of("invoice.txt"), "12"));
  }

  @Test
  @Tag("jdk")
  void blockedCallsHaveNoEffectAndTheirClientsSurvive() throws Exception {
    String url = remote.http().replace(LOOPBACK, "localhost");
    int tlsPort = remote.tcpWithTls();
    Run run =
        Jvm.withAgent("mode=block")
            .flags(Remote.trustFlags())
            .run(
                () -> {
                  Socket tls = SSLSocketFactory.getDefault().createSocket(LOOPBACK, tlsPort);
                  CloseableHttpClient apache = HttpClients.createDefault();
                  echo(tls, "before");
                  apache.execute(new HttpGet(url + "/before"), response -> response.getCode());
                  inTransaction(
                      () -> {
                        assertBlocked(NETWORK, () -> get(url + "/blocked"));
                        assertBlocked(NETWORK, () -> echo(tls, "blocked"));
                        assertBlocked(
                            NETWORK,
                            () ->
                                apache.execute(
                                    new HttpGet(url + "/blocked"), response -> response.getCode()));
                        assertBlocked(FILE, () -> Files.writeString(Path.of("blocked.txt"), ""));
                        assertBlocked(
                            PROCESS, () -> new ProcessBuilder("touch", "blocked.txt").start());
                      });
                  echo(tls, "after");
                  apache.execute(new HttpGet(url + "/after"), response -> response.getCode());
                });
    assertThat(remote.heard).containsExactly("before", "/before", "after", "/after");
    assertThat(run.folder.resolve("blocked.txt")).doesNotExist();
    assertThat(run.findings()).hasSize(5).allMatch(finding -> finding.get("blocked").asInt() == 1);
  }

  @Test
  @Tag("jdk")
  void blockedBytesInABufferNeverLeaveLater() throws Exception {
    int port = remote.tcp();
    Jvm.withAgent("mode=block")
        .run(
            () -> {
              OutputStream buffered =
                  new BufferedOutputStream(new Socket(LOOPBACK, port).getOutputStream());
              buffered.write("pay".getBytes(UTF_8));
              inTransaction(() -> assertBlocked(NETWORK, buffered::flush));
              assertThatThrownBy(buffered::flush).isInstanceOf(IOException.class);
            });
    assertThat(remote.heard).isEmpty();
  }

  @Test
  @Tag("jdk")
  void whereThrowingWouldDoHarmItOnlyRecords() throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  Socket socket = new Socket(LOOPBACK, port);
                  socket.getOutputStream().write(7);
                  Process process = new ProcessBuilder("true").start();
                  inTransaction(
                      () -> {
                        assertThat(socket.getInputStream().read()).isEqualTo(7);
                        assertThat(process.waitFor()).isZero();
                        assertThat(Rates.FILE_WRITTEN).isNotNull();
                      });
                });
    assertThat(run.findings()).hasSize(3).allMatch(finding -> finding.get("blocked").asInt() == 0);
  }

  private static final class Rates {
    static final Path FILE_WRITTEN = write();

    private static Path write() {
      try {
        return Files.writeString(Path.of("rates.csv"), "");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Test
  @Tag("jdk")
  void failExitsWith3AfterEveryShutdownHookAndCountsWhatTheyDo() throws Exception {
    Run run =
        Jvm.withAgent("mode=fail")
            .exitingWith(3)
            .run(
                () -> {
                  ScenarioMain.endsWithExit = false;
                  FutureTask<Void> hook =
                      new FutureTask<>(
                          () -> {
                            Thread.sleep(300);
                            violate();
                            System.out.print("hook finished");
                            return null;
                          });
                  Runtime.getRuntime().addShutdownHook(new Thread(hook));
                });
    assertThat(run.out).isEqualTo("hook finished");
    assertThat(run.err).contains(FILE, "failing this run");
  }

  @ParameterizedTest
  @Tag("jdk")
  @CsvSource({"0, 3", "5, 5"})
  void failChangesOnlyExitCodeZero(int given, int expected) throws Exception {
    Jvm.withAgent("mode=fail")
        .exitingWith(expected)
        .run(
            () -> {
              violate();
              System.exit(given);
            })
        .onlyFinding(FILE);
  }

  @Test
  @Tag("jdk")
  void failKeepsTheCodeOfAMainThatThrew() throws Exception {
    Jvm.withAgent("mode=fail")
        .exitingWith(1)
        .run(
            () -> {
              ScenarioMain.endsWithExit = false;
              violate();
              throw new IllegalStateException();
            })
        .onlyFinding(FILE);
  }

  @Test
  void aWarningNeitherBlocksNorFails() throws Exception {
    for (String mode : List.of("mode=block", "mode=fail")) {
      Run run = Jvm.withAgent(mode, "warnings=" + FILE).run(ModesIT::violate);
      assertThat(run.onlyFinding(FILE).get("level").asText()).isEqualTo("warning");
    }
  }

  @Test
  void anIgnoredRuleFindsNothing() throws Exception {
    Jvm.withAgent("mode=block", "ignore=" + FILE).run(ModesIT::violate).assertClean();
  }

  @Test
  void offWritesNothing() throws Exception {
    Run run = Jvm.withAgent("mode=off").run(ModesIT::violate);
    assertThat(run.logs()).doesNotExist();
    assertThat(run.err).isEmpty();
  }

  @Test
  void allowedIoIsNoFindingButStaysInTheTimings() throws Exception {
    String allowed = remote.http().replace(LOOPBACK, "localhost");
    String other = remote.http();
    Run run =
        Jvm.withAgent(
                "mode=block",
                "allow=local*:" + URI.create(allowed).getPort(),
                "allow=ModesIT#relay",
                "allow=./outbox/*.json",
                "allow=true")
            .run(
                () -> {
                  Path outbox = Files.createDirectory(Path.of("outbox"));
                  try (Connection c = Db.Kind.H2.connect()) {
                    inTransaction(
                        c,
                        () -> {
                          get(allowed + "/?300");
                          relay(other);
                          Files.writeString(outbox.resolve("1.json"), "");
                          new ProcessBuilder("true").start().waitFor();
                          assertBlocked(NETWORK, () -> get(other));
                          assertBlocked(FILE, () -> Files.writeString(outbox.resolve("1.xml"), ""));
                        });
                  }
                });
    assertThat(run.findings()).hasSize(2);
    assertThat(run.rows("transactions").get(0).get("ioMillis").asDouble())
        .isGreaterThanOrEqualTo(300);
  }

  private static void relay(String url) throws IOException {
    get(url);
  }
}
