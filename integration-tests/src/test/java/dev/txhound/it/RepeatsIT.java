package dev.txhound.it;

import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.echo;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A repeat is known by the frames down to its opener, and must count as a whole stack would. */
@Tag("jdk")
@ShortClassPath
class RepeatsIT {
  @AutoClose private final Remote remote = new Remote();

  private static void pay(Connection c, Socket gateway, boolean refunds) throws Exception {
    c.setAutoCommit(false);
    update(c);
    if (refunds) {
      refund(gateway);
    } else {
      charge(gateway);
    }
    c.commit();
    c.setAutoCommit(true);
  }

  private static void charge(Socket gateway) throws IOException {
    echo(gateway, "charge");
  }

  private static void refund(Socket gateway) throws IOException {
    echo(gateway, "refund");
  }

  private static void nightly(Connection c, Socket gateway) throws Exception {
    pay(c, gateway, false);
  }

  private Run run(String... options) throws Exception {
    int port = remote.tcp();
    return Jvm.withAgent(options)
        .run(
            () -> {
              try (Socket gateway = new Socket(LOOPBACK, port);
                  Connection c = Db.Kind.H2.pool(true).getConnection()) {
                for (int i = 0; i < 5; i++) {
                  pay(c, gateway, i >= 3);
                }
                nightly(c, gateway);
              }
            });
  }

  private static List<String> counts(Run run) throws Exception {
    return run.findings().stream()
        .map(finding -> Run.method(finding.get("via")) + " " + finding.get("count"))
        .collect(toList());
  }

  @Test
  void aNewCauseAmongRepeatsGetsItsWholeStack() throws Exception {
    Run run = run();

    assertThat(counts(run)).containsExactlyInAnyOrder("charge 4", "refund 2");
    assertThat(run.records("finding"))
        .allSatisfy(
            finding -> assertThat(finding.get("stack").toString()).contains("ScenarioMain.main"));
  }

  @Test
  void anAllowedMethodBeneathTheOpenerStillExcusesARepeat() throws Exception {
    assertThat(counts(run("allow=" + RepeatsIT.class.getName() + "#nightly")))
        .containsExactlyInAnyOrder("charge 3", "refund 2");
  }
}
