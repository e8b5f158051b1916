package dev.txhound.it.live;

import static dev.txhound.it.support.Db.postgres;
import static dev.txhound.it.support.Db.refused;
import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Project;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Prometheus endpoint, and the alert rules and dashboard that go with it. */
@ShortClassPath
class MetricsIT {
  private static final Path MONITORING = Project.CHECKOUT.resolve("monitoring");

  @AutoClose private final Remote remote = new Remote();
  private final int port = Services.freePort();
  private final String endpoint = "http://" + LOOPBACK + ":" + port + "/metrics";

  MetricsIT() throws IOException {}

  private static void pay(DataSource pool, String gateway) throws Exception {
    try (Connection c = pool.getConnection()) {
      c.setAutoCommit(false);
      update(c);
      get(gateway);
      c.commit();
    }
  }

  private Live shop(Jvm jvm) throws Exception {
    String gateway = remote.http() + "/SECRET?30";
    return new Live(
        jvm,
        () -> {
          DataSource pool = Db.Kind.POSTGRESQL.pool(true);
          for (int i = 0; i < 3; i++) {
            pay(pool, gateway);
          }
          try (Connection c = postgres();
              Statement s = c.createStatement()) {
            s.execute("SET statement_timeout = 50");
            refused(() -> s.execute("SELECT pg_sleep(60)"));
          }
          Live.pause();
        });
  }

  private boolean isServing() {
    try (Socket socket = new Socket(LOOPBACK, port)) {
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  @Test
  @Tag("jdk")
  void servesTheFiguresPastClientsThatSayNothing() throws Exception {
    try (Live live = shop(Jvm.withAgent("metrics=" + port))) {
      await(this::isServing);
      List<Socket> silent = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        silent.add(new Socket(LOOPBACK, port));
      }
      String opener = "opener=\"dev.txhound.it.live.MetricsIT.pay\"";
      assertThat(read(endpoint))
          .contains(
              "txhound_findings_total{known=\"false\",level=\"violation\","
                  + opener
                  + ",rule=\"network-in-transaction\",site=\"dev.txhound.it.support.Steps.get\"} 3.0",
              "txhound_transaction_hold_seconds_bucket{" + opener + ",le=\"0.025\"} 0",
              "txhound_transaction_hold_seconds_count{" + opener + "} 3",
              "txhound_pool_borrows_total{pool=\"HikariPool-1\"} 3.0",
              "txhound_cancellations_total{cause=\"server\"} 1.0",
              "txhound_agent_problems_total{kind=\"fault\"} 0.0")
          .doesNotContain("SECRET");
      assertThatThrownBy(() -> read(endpoint + "/other")).isInstanceOf(IOException.class);
      for (Socket socket : silent) {
        socket.close();
      }

      live.attach("metrics=off");
      assertThat(isServing()).isFalse();
      assertThat(live.attach("metrics=" + port)).contains(endpoint);
      assertThat(read(endpoint))
          .contains("txhound_transaction_hold_seconds_count{" + opener + "} 3");
      live.finish().onlyFinding(NETWORK);
    }
  }

  @Test
  void aFloodOfScrapesGetsNoMoreThreads() throws Exception {
    int served = port;
    Jvm.withAgent("metrics=" + served)
        .run(
            () -> {
              Db.inTransaction(Db.Kind.H2.connect(), () -> {});
              await(
                  () ->
                      Thread.getAllStackTraces().entrySet().stream()
                          .anyMatch(
                              thread ->
                                  Arrays.toString(thread.getValue())
                                      .contains("ServerSocket.accept")));
              long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
              for (int i = 0; i < 300; i++) {
                try (Socket client = new Socket(LOOPBACK, served)) {
                  client.getOutputStream().write("GET /metrics HTTP/1.1\r\n\r\n".getBytes(UTF_8));
                }
              }
              assertThat(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - before)
                  .isLessThan(50);
            })
        .assertClean();
  }

  @Test
  void aPortInUseIsSaidOnceAndHidesNoFinding() throws Exception {
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getByName(LOOPBACK));
        Live live = shop(Jvm.withAgent("metrics=" + port))) {
      await(() -> !live.top().get("problems").isEmpty());
      Run run = live.finish();

      assertThat(run.err).containsOnlyOnce("cannot serve metrics on 127.0.0.1:" + port);
      assertThat(
              Jvm.withoutAgent()
                  .exitingWith(3)
                  .command(Jvm.tool("java"), "-jar", Jvm.JAR, "check", run.logs().toString())
                  .err)
          .isEmpty();
    }
  }

  @Test
  @Tag("services")
  void promtoolAcceptsTheEndpointAndTheAlertsFireAsTheirTestsSay() throws Exception {
    Jvm tools = Jvm.withoutAgent();
    try (Live live = shop(Jvm.withAgent("metrics=" + port))) {
      await(this::isServing);
      Files.writeString(tools.folder.resolve("scrape"), read(endpoint));
    }
    Run lint = tools.command("sh", "-c", "promtool check metrics < scrape");

    assertThat(lint.out + lint.err).isBlank();
    assertThat(
            tools.command("promtool", "check", "rules", MONITORING.resolve("alerts.yml").toString())
                .out)
        .contains("SUCCESS");
    assertThat(
            tools.command(
                    "promtool", "test", "rules", MONITORING.resolve("alerts-test.yml").toString())
                .out)
        .contains("SUCCESS");
  }

  @Test
  @Tag("services")
  void prometheusScrapesItAndEveryPanelHasData() throws Exception {
    Path folder = Jvm.withoutAgent().folder;
    Files.writeString(
        folder.resolve("prometheus.yml"),
        "global: {scrape_interval: 1s, evaluation_interval: 1s}\nrule_files: ['"
            + MONITORING.resolve("alerts.yml")
            + "']\nscrape_configs: [{job_name: shop, static_configs: [{targets: ['"
            + LOOPBACK
            + ":"
            + port
            + "']}]}]\n");
    String address = LOOPBACK + ":" + Services.freePort();
    Process prometheus =
        new ProcessBuilder(
                "prometheus",
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + address)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output").toFile())
            .start();
    try (Live live = shop(Jvm.withAgent("metrics=" + port))) {
      await(() -> query(address, "sum(txhound_findings_total)").at("/0/value/1").asInt() == 3);
      List<String> panels =
          new ObjectMapper()
              .readTree(MONITORING.resolve("grafana-dashboard.json").toFile())
              .findValuesAsText("expr");
      assertThat(panels).isNotEmpty();
      for (String panel : panels) {
        String expression =
            panel
                .replace("$__rate_interval", "1m")
                .replace("$job", "shop")
                .replace("$instance", ".*");
        await(() -> !query(address, expression).isEmpty());
      }
      await(() -> !query(address, "ALERTS{alertname='TxhoundNewViolation'}").isEmpty());
    } finally {
      prometheus.destroyForcibly();
    }
  }

  private static JsonNode query(String address, String expression) {
    try {
      return new ObjectMapper()
          .readTree(
              read(
                  "http://"
                      + address
                      + "/api/v1/query?query="
                      + URLEncoder.encode(expression, UTF_8)))
          .at("/data/result");
    } catch (IOException notReady) {
      return new ObjectMapper().createArrayNode();
    }
  }
}
