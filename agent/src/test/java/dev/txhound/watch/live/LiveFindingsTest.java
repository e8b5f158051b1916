package dev.txhound.watch.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.fixture.Rig;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.log.field.StatusFields;
import dev.txhound.report.text.TopView;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.config.Operation;
import dev.txhound.support.config.Options;
import dev.txhound.watch.finding.Finding;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code top} and the metrics say of a lock's holder and its victim. */
class LiveFindingsTest {
  private static final long SECOND = 1_000_000_000;

  private final Rig rig = new Rig();
  private final Rules rules = rig.rules;
  private Options options;

  @BeforeEach
  void holdALock() throws Exception {
    options = Options.read(List.of(), "", new Properties(), Map.of(), warning -> {});
    rig.configure("warnings=network-in-transaction");
    rig.transaction();
    rig.io(Operation.SEND, Rig.PAYMENTS);
    rig.otherWork();
    rig.transaction();
    rig.io(Operation.SEND, Rig.MAIL);
    Finding holder = findingOf("pay.example:443");
    holder.ioNanos.add(-holder.ioNanos.total());
    holder.waitNanos.add(2 * SECOND);
    holder.blockingCount.add(4);
    holder.blockingNanos.add(3 * SECOND);
    findingOf("mail.example:25")
        .description()
        .with(FindingFields.EXPLAINED_BY, holder.description().text(FindingFields.IDENTITY));
  }

  private Finding findingOf(String target) {
    return rules.findings.all().stream()
        .filter(finding -> finding.description().text(FindingFields.TARGET).equals(target))
        .findFirst()
        .orElseThrow();
  }

  private static String top(LogRecord<StatusFields> status) {
    return String.join("\n", TopView.lines(status, Integer.MAX_VALUE, false));
  }

  @Test
  void topPutsAnEffectUnderItsCause() throws Exception {
    Holders holders = new Holders(rules.tracker, rules.activities, null);
    assertThat(top(Status.of(options, rules.tracker, holders, rules.findings, rig.problems)))
        .containsOnlyOnce("(warning)")
        .containsSubsequence(
            "5.0 s lost", "4 statements", "for 3.0 s in all (inferred)", "explains");
  }

  private static LogRecord<LiveHolderFields> holder(String state) {
    return LogRecord.<LiveHolderFields>item().with(LiveHolderFields.STATE, state);
  }

  @Test
  void topTellsHoldersApartByTheirState() {
    LogRecord<StatusFields> status =
        LogRecord.<StatusFields>item()
            .with(
                StatusFields.TRANSACTIONS,
                List.of(holder("suspended"), holder("its request\nhas ended")));
    assertThat(top(status)).contains("idle (suspended)", "idle (its request\\u000ahas ended)");
  }

  @Test
  void theMetricsCountThoseWhoQueued() throws Exception {
    Metrics metrics =
        new Metrics(
            new CurrentOptions(options),
            rules.tracker,
            rules.findings,
            rules.cancellations,
            rig.problems,
            () -> null);
    assertThat(new String(metrics.scrape(), UTF_8))
        .containsPattern("txhound_findings_blocking_statements_total\\{.*} 4\\.0")
        .containsPattern("txhound_findings_blocking_seconds_total\\{.*} 3\\.0");
  }
}
