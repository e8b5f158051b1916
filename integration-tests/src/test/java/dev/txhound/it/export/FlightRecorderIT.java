package dev.txhound.it.export;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.inBackground;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Findings and dry pools in a recording, read back. */
@ShortClassPath
class FlightRecorderIT {
  @AutoClose private final Remote remote = new Remote();

  private Run starve(String... options) throws Exception {
    remote.delayMillis = 1000;
    String gateway = remote.http();
    return Jvm.withAgent(options)
        .flags("-XX:StartFlightRecording=filename=shop.jfr")
        .run(
            () -> {
              try (HikariDataSource pool = Db.Kind.H2.pool(true)) {
                pool.setPoolName("orders");
                pool.setMaximumPoolSize(1);
                Scenario pay =
                    () -> {
                      try (Connection c = pool.getConnection()) {
                        inTransaction(c, () -> get(gateway));
                      }
                    };
                for (Future<Void> done : List.of(inBackground(pay), inBackground(pay))) {
                  done.get();
                }
                get(gateway);
              }
            });
  }

  private static List<RecordedEvent> events(Run run, String prefix) throws IOException {
    return RecordingFile.readAllEvents(run.folder.resolve("shop.jfr")).stream()
        .filter(event -> event.getEventType().getName().startsWith(prefix))
        .collect(toList());
  }

  @Test
  @Tag("jdk")
  void findingsAndDryPoolsLastAsLongAsTheyDid() throws Exception {
    Run run = starve("export=jfr");

    String site = run.onlyFinding(NETWORK).get("site").asText();
    assertThat(events(run, "dev.txhound.Finding"))
        .hasSize(2)
        .allSatisfy(
            event -> {
              assertThat(event.getString("rule")).isEqualTo(NETWORK);
              assertThat(event.getString("site")).isEqualTo(site);
              assertThat(event.getDuration()).isGreaterThan(Duration.ofMillis(900));
              assertThat(event.getDuration("lost")).isGreaterThan(Duration.ofMillis(900));
            });
    assertThat(events(run, "dev.txhound.DryPool"))
        .anySatisfy(
            event -> {
              assertThat(event.getString("pool")).isEqualTo("orders");
              assertThat(event.getInt("waiting")).isEqualTo(1);
              assertThat(event.getDuration()).isPositive();
            });
  }

  @Test
  void byDefaultARecordingHasNone() throws Exception {
    Run run = starve();

    run.onlyFinding(NETWORK);
    assertThat(events(run, "jdk.")).isNotEmpty();
    assertThat(events(run, "dev.txhound.")).isEmpty();
  }
}
