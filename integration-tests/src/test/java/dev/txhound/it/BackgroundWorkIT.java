package dev.txhound.it;

import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Run.SECOND;
import static dev.txhound.it.support.Steps.get;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Kafka;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work outside a request, where the stack may have no frame of the application. */
@Tag("libraries")
class BackgroundWorkIT {
  @AutoClose private final Remote remote = new Remote();

  @BeforeAll
  static void theseNeedJava17() throws Exception {
    assumeTrue(Jvm.version() >= 17);
  }

  @Test
  void aBatchJobOverFilesAndACursorIsCleanUntilItsProcessorCallsOut() throws Exception {
    String url = remote.http();
    Jvm.withAgent().run(() -> Jobs.batch(() -> {})).assertClean();
    assertThat(Jvm.withAgent().run(() -> Jobs.batch(() -> get(url))).verdicts())
        .containsExactly(NETWORK + " in get");
  }

  @Test
  void aQuartzJobRunsOutsideItsStoresTransactions() throws Exception {
    String url = remote.http();
    Jvm.withAgent().run(() -> Jobs.quartz(url)).assertClean();
    assertThat(remote.heard).hasSize(1);
  }

  @Test
  void shedLockIsCleanUnlessTakenInsideATransaction() throws Exception {
    String url = remote.http();
    Jvm.withAgent().run(() -> Jobs.shedLock(url, false)).assertClean();
    assertThat(Jvm.withAgent().run(() -> Jobs.shedLock(url, true)).findings())
        .extracting(finding -> finding.get("rule").asText())
        .containsExactlyInAnyOrder(SECOND, NETWORK);
  }

  @Test
  void aKafkaListenersPollingIsCleanAndItsCallIsNot() throws Exception {
    String url = remote.http();
    int broker = Kafka.port();
    Jvm.withAgent().run(() -> Jobs.listen(broker, () -> {})).assertClean();
    assertThat(Jvm.withAgent().run(() -> Jobs.listen(broker, () -> get(url))).verdicts())
        .containsExactly(NETWORK + " in get");
  }

  @Test
  void anOutboxRelayIsFoundUntilItIsAllowed() throws Exception {
    int broker = Kafka.port();
    assertThat(Jvm.withAgent().run(() -> Jobs.relay(broker)).verdicts())
        .containsExactly(NETWORK + " in relay");
    Jvm.withAgent("mode=block", "allow=Jobs#relay").run(() -> Jobs.relay(broker)).assertClean();
  }

  @ParameterizedTest
  @CsvSource({"4, false", "4, true", "5, false", "5, true"})
  void flowablesHttpTask(int apacheVersion, boolean parallel) throws Exception {
    String url = remote.http();
    Run run = Jvm.withAgent().run(() -> FlowableProcess.run(url, apacheVersion, parallel));
    // The engine also takes its ids, and announces a new job, on a second connection.
    List<JsonNode> calls =
        run.findings().stream()
            .filter(found -> !found.get("rule").asText().equals(SECOND))
            .collect(toList());
    assertThat(calls).extracting(found -> found.get("rule").asText()).containsExactly(NETWORK);
    JsonNode finding = calls.get(0);
    assertThat("http://" + finding.get("target").asText()).isEqualTo(url);
    assertThat(finding.get("count").asInt()).isEqualTo(1);
    assertThat(finding.get("site").asText())
        .doesNotStartWith("java.")
        .doesNotStartWith("dev.txhound.");
  }
}
