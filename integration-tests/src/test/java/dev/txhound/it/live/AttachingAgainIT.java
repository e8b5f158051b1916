package dev.txhound.it.live;

import static dev.txhound.it.live.WarmProgram.pay;
import static dev.txhound.it.live.WarmProgram.payInTwoPhases;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.assertBlocked;
import static dev.txhound.it.support.Steps.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Changing the options of an agent that is at work, and taking it out. */
@ShortClassPath
class AttachingAgainIT {
  @AutoClose private final Remote remote = new Remote();

  private static boolean hasHook() {
    AtomicBoolean hooked = new AtomicBoolean();
    // The JDK asks a list for its array, and only the agent's hook asks for an element.
    List<String> command =
        new ArrayList<>(List.of("true")) {
          @Override
          public String get(int index) {
            hooked.set(true);
            return super.get(index);
          }
        };
    try {
      assertThat(new ProcessBuilder(command).start()).isNotNull();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hooked.get();
  }

  @Test
  @Tag("jdk")
  void attachingAgainChangesTheOptionsAndOffTakesTheHooksOut() throws Exception {
    int port = remote.tcp();
    try (Live live =
        new Live(
            Jvm.withAgent("dir=txhound", "allow=other.example")
                .flags("-Xlog:redefine+class+load:file=redefined.log"),
            () -> {
              DataSource pool = Db.Kind.POSTGRESQL.pool(true);
              Socket gateway = new Socket(LOOPBACK, port);
              pay(pool, gateway);
              try (Connection open = pool.getConnection()) {
                inTransaction(
                    open,
                    () -> {
                      Live.pause();
                      assertBlocked(NETWORK, () -> gateway.getOutputStream().write(1));
                    });
              }
              Live.pause();
              assertBlocked(NETWORK, () -> pay(pool, gateway));
              assertThat(hasHook()).isTrue();
              Connection spansTheGap = pool.getConnection();
              inTransaction(spansTheGap, Live::pause);
              spansTheGap.close();
              pay(pool, gateway);
              assertThat(hasHook()).isFalse();
              await(
                  () ->
                      Thread.getAllStackTraces().keySet().stream()
                          .noneMatch(thread -> thread.getName().startsWith("txhound")));
              Live.pause();
              payInTwoPhases(pool, gateway);
              pay(pool, gateway);
            })) {
      assertThat(live.attach("mode=block")).contains("has its new options");
      live.step();
      assertThat(live.attach("long=9m")).containsPattern("mode +block");
      live.step();
      assertThat(live.attach("mode=off")).contains("hooks are out");
      live.step();
      assertThat(
              Jvm.withoutAgent()
                  .exitingWith(2)
                  .command(Jvm.tool("java"), "-jar", Jvm.JAR, "top", "" + live.pid())
                  .err)
          .contains("not at work");
      assertThat(live.attach()).contains("is being watched");
      Run run = live.finish();

      assertThat(run.findings())
          .extracting(finding -> finding.get("count") + " " + finding.get("blocked"))
          .containsExactlyInAnyOrder("3 1", "1 1");
      assertThat(run.records("end")).hasSize(2);
      assertThat(run.folder.resolve("redefined.log"))
          .content()
          .as("taken out, and put in again")
          .contains("name=org.postgresql.jdbc.PgConnection, count=2");
    }
  }

  @Test
  @Tag("jdk")
  void aStatementThatOutlastsTheAgentCountsForTheNextOne() throws Exception {
    int port = remote.tcp();
    try (Live live =
        new Live(
            Jvm.withAgent("dir=txhound"),
            () -> {
              Socket gateway = new Socket(LOOPBACK, port);
              Connection c = Db.Kind.H2.connect();
              c.setAutoCommit(false);
              PreparedStatement kept = c.prepareStatement("SELECT 1");
              Live.pause();
              kept.execute();
              gateway.getOutputStream().write(1);
              c.commit();
              gateway.getOutputStream().write(1);
            })) {
      assertThat(live.attach("mode=off")).contains("hooks are out");
      assertThat(live.attach()).contains("is being watched");
      Run run = live.finish();

      assertThat(run.onlyFinding(NETWORK).get("count").asInt()).isEqualTo(1);
      assertThat(run.rows("transactions").get(0).get("commits").asInt()).isEqualTo(1);
    }
  }

  @Test
  void aNewLevelAndANewFolderApplyToWhatIsKnownAlready() throws Exception {
    int port = remote.tcp();
    Jvm jvm = Jvm.withAgent("warnings=" + NETWORK);
    try (Live live =
        new Live(
            jvm,
            () -> {
              DataSource pool = Db.Kind.H2.pool(true);
              for (int i = 0; i < 3; i++) {
                pay(pool, new Socket(LOOPBACK, port));
                Live.pause();
              }
            })) {
      live.attach("violations=" + NETWORK);
      live.step();
      assertThat(live.top().at("/findings/0/level").asText()).isEqualTo("violation");
      live.attach("dir=" + jvm.folder.resolve("other"));
      live.step();
      JsonNode finding = live.finish().onlyFinding(NETWORK);

      assertThat(finding.get("level").asText() + " " + finding.get("count"))
          .isEqualTo("violation 2");
      assertThat(Run.txhound("report", jvm.folder.resolve("other").toString()))
          .startsWith("1 violation and 0 warnings in 1 transaction");
    }
  }
}
