package dev.txhound.it.gate;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What could let a build pass that should not. */
@ShortClassPath
class FalseAllClearIT {
  @AutoClose private final Remote remote = new Remote();

  interface Gateway {
    void charge();
  }

  @Test
  void anInheritedAllowIsNamedAndSoIsWhatMatchedNothing() throws Exception {
    Run run =
        Jvm.withAgent("io=Gateway#charge", "io=Gatway#charge")
            .variable("TXHOUND_ALLOW", "*,Outbox#relay")
            .run(
                () -> {
                  Gateway unused = () -> {};
                  Shop.pay();
                });
    assertThat(Run.txhound("check", run.logs().toString()).lines())
        .contains(
            "  allow=*",
            "  allow=Outbox#relay, which matched nothing",
            "  io=Gateway#charge",
            "  io=Gatway#charge, which matched nothing");
  }

  @Test
  void aPruneThatCannotWriteLeavesTheBaseline() throws Exception {
    Run run = Jvm.withAgent().run(Shop::pay);
    String entries =
        Run.txhound("baseline", run.logs().toString())
            + "file-in-transaction "
            + Db.class.getName()
            + ".sql\n";
    Jvm tool = Jvm.withoutAgent().exitingWith(1);
    Path baseline = Files.writeString(tool.folder.resolve("known.txt"), entries);
    Run prune =
        tool.command(
            "/bin/sh",
            "-c",
            "ulimit -f 0; exec \"$@\"",
            "sh",
            Jvm.tool("java"),
            "-XX:-UsePerfData",
            "-jar",
            Jvm.JAR,
            "check",
            "--baseline=known.txt",
            "--prune",
            run.logs().toString());
    assertThat(prune.err).contains("cannot write known.txt, which is unchanged");
    assertThat(baseline).hasContent(entries);
    assertThat(tool.folder.toFile().list()).containsExactly("known.txt");
  }

  private static void relay(Socket socket) throws IOException {
    for (int i = 0; i < 150; i++) {
      socket.getOutputStream().write(1);
    }
  }

  private static void pay(Socket socket) throws IOException {
    socket.getOutputStream().write(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallAfterManyOthersOnTheSameSocketIsNotLeftToASample(boolean allowed) throws Exception {
    int port = remote.tcp();
    Run run =
        Jvm.withAgent(allowed ? "allow=FalseAllClearIT#relay" : "")
            .run(
                () -> {
                  Socket socket = new Socket(LOOPBACK, port);
                  inTransaction(
                      Db.Kind.H2.connect(),
                      () -> {
                        relay(socket);
                        pay(socket);
                      });
                });
    assertThat(run.verdicts()).contains(NETWORK + " in pay").hasSize(allowed ? 1 : 2);
  }
}
