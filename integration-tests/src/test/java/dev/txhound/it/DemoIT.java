package dev.txhound.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.demo.Demo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asserts only what holds on a machine of any speed. */
class DemoIT {
  private static final String ZOMBIE_SCENE =
      "(?s)zombies=report.*ms after: +active +SELECT id, pg_sleep.*zombies=cancel.*ms after: +no row";

  @Test
  void predictsTheOutageAndThenCausesIt() throws Exception {
    Jvm jvm =
        demo(
            "-Ddemo.pool=4",
            "-Ddemo.gatewayMillis=400",
            "-Ddemo.borrowMillis=500",
            "-Ddemo.calmRate=4",
            "-Ddemo.calmSeconds=12",
            "-Ddemo.surgeRate=30",
            "-Ddemo.surgeSeconds=2");
    Run run = jvm.await(start(jvm));
    assertThat(run.out)
        .containsPattern("\\[#{20}] +4 of 4 in use")
        .containsPattern("at +com.example.shop.PaymentGateway.charge\\(")
        .containsPattern("began at +com.example.shop.Checkout.payInOneTransaction\\(")
        .containsPattern("faulty at 4/s +checkout .* of 48 .* of 4 +[\\d.]+%\\R +read .* of 120\\R")
        .containsPattern("faulty at 30/s +checkout .* [1-9]\\d* of 60 ")
        .containsPattern("two-phase at 30/s +checkout .* of 60 ")
        .containsPattern(
            "(?s)Since the earlier logs.*PaymentGateway.charge.*Hold times.*Pools, with")
        .doesNotContainPattern("In faulty .* failed in other ways")
        .containsPattern(ZOMBIE_SCENE);
    // No connection comes back before the gateway has answered, so 4 serve 10 a second at most.
    assertThat(figure(run, "predicted that the pool runs dry at ([\\d.]+) a second"))
        .isPositive()
        .isLessThanOrEqualTo(10);
    assertThat(figure(run, "faulty at 4/s +checkout +\\d+ ms +(\\d+) ms"))
        .isGreaterThanOrEqualTo(400);
    assertThat(jvm.folder.resolve("report.html"))
        .content(UTF_8)
        .contains("<html", "PaymentGateway.charge", "zombie-query", "client-gone");
    assertNothingRunsFrom(jvm);
  }

  @Test
  @Tag("services")
  void namesTheLeakFirstAndNoRequestThatItStarved() throws Exception {
    List<JsonNode> entries = entriesOfIncident("leak");
    JsonNode first = entries.get(0);
    assertThat(first.get("rule").asText()).isEqualTo(Run.HELD);
    assertThat(first.get("site").asText()).startsWith("com.example.shop.OrderExport.lines(");
    assertThat(first.at("/transaction/stack").toString()).contains("OrderExport.csv(");
    assertThat(routes(entries)).containsOnly("GET /export");
  }

  @Test
  @Tag("services")
  void namesTheLocksHolderFirstAndNoRequestThatQueued() throws Exception {
    List<JsonNode> entries = entriesOfIncident("pile-up");
    JsonNode first = entries.get(0);
    assertThat(first.get("rule").asText()).isEqualTo(Run.WAIT);
    assertThat(first.get("site").asText()).startsWith("com.example.shop.Stocktake.bookDeliveries(");
    assertThat(first.at("/blocking/count").asInt()).isPositive();
    assertThat(routes(entries)).containsOnly("POST /stocktake/");
  }

  @Test
  @Tag("services")
  void runsThroughPgBouncerAndPredictsNothingFromTooLittleData() throws Exception {
    Jvm jvm =
        demo(
            "-Ddatabase=" + Jvm.databaseUrl(),
            "-Ddemo.pgbouncer=true",
            "-Ddemo.borrowMillis=30000",
            "-Ddemo.pool=2",
            "-Ddemo.gatewayMillis=50",
            "-Ddemo.calmSeconds=1",
            "-Ddemo.surgeRate=10",
            "-Ddemo.surgeSeconds=1");
    assertThat(jvm.await(start(jvm)).out)
        .containsPattern("two-phase at 10/s +checkout .* of 10 ")
        .doesNotContain("failed in other ways")
        .contains("too little data for a prediction")
        .containsPattern(ZOMBIE_SCENE);
    assertNothingRunsFrom(jvm);
  }

  @Test
  void leavesNothingRunningWhenStoppedHalfway() throws Exception {
    Jvm jvm = demo("-Ddemo.calmSeconds=5");
    Process demo = start(jvm);
    try {
      BufferedReader out = new BufferedReader(new InputStreamReader(demo.getInputStream(), UTF_8));
      assertThat(out.lines().filter(line -> line.contains("in use")).findFirst()).isPresent();
      List<ProcessHandle> children = demo.descendants().collect(toList());
      assertThat(children).isNotEmpty();
      demo.toHandle().destroy();
      assertThat(demo.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(children).noneMatch(ProcessHandle::isAlive);
      assertNothingRunsFrom(jvm);
    } finally {
      demo.destroyForcibly();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Ddemo.pool=0, '-Ddemo.pool=0 must be a whole number of connections, from 1 to 500'",
    "-Ddemo.gatewayMillis=1s, -Ddemo.gatewayMillis=1s must be a whole number of milliseconds",
    "-Ddemo.pgbouncer=yes, -Ddemo.pgbouncer=yes must be false or true",
    "-Ddemo.scene=flood, '-Ddemo.scene=flood must be outage, leak, pile-up or dry-rate'",
    "-Ddatabase=oracle, -Ddatabase must be embedded"
  })
  void refusesABadOptionInOneLine(String option, String message) throws Exception {
    Jvm jvm = demo(option).exitingWith(2);
    assertThat(jvm.await(start(jvm)).err).hasLineCount(1).contains(message);
  }

  @Test
  void namesAMissingPgBouncer() throws Exception {
    Jvm jvm = demo("-Ddatabase=" + Jvm.databaseUrl(), "-Ddemo.pgbouncer=true").exitingWith(2);
    jvm.variable("PGBOUNCER", jvm.folder.resolve("missing").toString());
    assertThat(jvm.await(start(jvm)).err).hasLineCount(1).contains("install PgBouncer");
  }

  @Test
  void refusesAPoolThatTheServerCannotHold() throws Exception {
    Jvm jvm = demo("-Ddatabase=" + Jvm.databaseUrl(), "-Ddemo.pool=500").exitingWith(2);
    assertThat(jvm.await(start(jvm)).err).hasLineCount(1).contains("max_connections", "not 500");
  }

  /** Plays a scene that starves the reads, and gives the findings that stand under no other. */
  private static List<JsonNode> entriesOfIncident(String scene) throws Exception {
    Jvm jvm =
        demo(
            "-Ddatabase=" + Jvm.databaseUrl(),
            "-Ddemo.scene=" + scene,
            "-Ddemo.pool=4",
            "-Ddemo.borrowMillis=250",
            "-Ddemo.surgeRate=20",
            "-Ddemo.surgeSeconds=3");
    Run run = jvm.await(start(jvm));
    assertThat(figure(run, "reads, .* (\\d+) got no connection")).as(run.out).isPositive();
    String json = Run.txhound("report", "--format", "json", group(run, "logs: (.*)") + "/txhound");
    List<JsonNode> entries =
        new ObjectMapper()
            .readTree(json)
            .get("findings")
            .valueStream()
            .filter(finding -> finding.get("explainedBy").isNull())
            .collect(toList());
    String rule = group(run, "(?m)^1\\. (\\S+)");
    assertThat(entries.get(0).get("rule").asText()).as("as printed").isEqualTo(rule);
    assertThat(jvm.folder.resolve(scene + ".html")).content(UTF_8).contains("<html", rule);
    return entries;
  }

  private static Stream<String> routes(List<JsonNode> findings) {
    return findings.stream()
        .flatMap(finding -> finding.get("routes").valueStream())
        .map(JsonNode::asText);
  }

  private static Jvm demo(String... options) throws Exception {
    return Jvm.withoutAgent().flags("-Ddatabase=" + System.getProperty("database")).flags(options);
  }

  private static Process start(Jvm jvm) throws Exception {
    return jvm.startMain(Demo.class, Jvm.JAR, jvm.folder.toString());
  }

  private static double figure(Run run, String pattern) {
    return Double.parseDouble(group(run, pattern));
  }

  private static String group(Run run, String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher(run.out);
    assertThat(matcher.find()).as("%s in:%n%s", pattern, run.out).isTrue();
    return matcher.group(1);
  }

  private static void assertNothingRunsFrom(Jvm jvm) {
    assertThat(
            ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
        .noneMatch(command -> command.contains(jvm.folder.toString()));
  }
}
