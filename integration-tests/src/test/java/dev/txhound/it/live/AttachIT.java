package dev.txhound.it.live;

import static dev.txhound.it.live.WarmProgram.warmJvm;
import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.FileOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The agent in a program that was running before it. */
@Tag("jdk")
@ShortClassPath(ShortClassPath.SQLITE)
class AttachIT {
  @AutoClose private final Remote remote = new Remote();

  @ParameterizedTest
  @EnumSource(Db.Kind.class)
  void aRunningTransactionIsSeenFromItsNextStatement(Db.Kind kind) throws Exception {
    String url = remote.http();
    try (Live live =
        new Live(
            warmJvm(),
            () -> {
              try (Connection c = kind.connect();
                  PreparedStatement old =
                      c.prepareStatement("UPDATE orders SET status = 'a' WHERE id = 0")) {
                c.setAutoCommit(false);
                old.executeUpdate();
                Live.pause();
                old.executeUpdate();
                get(url);
                c.commit();
                new FileOutputStream("receipt.txt").close();
              }
            })) {
      live.attach();
      Run run = live.finish();
      assertThat(run.verdicts()).containsExactly(NETWORK + " in get");
      assertThat(run.report().at("/transactions/0/commits").asInt()).isEqualTo(1);
    }
  }

  @Test
  void aReplyOnAPortThatWasBoundEarlierIsNoCall() throws Exception {
    try (Live live =
        new Live(
            warmJvm(),
            () -> {
              DataSource pool = Db.Kind.H2.pool(true);
              ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK));
              Socket client = new Socket(LOOPBACK, server.getLocalPort());
              Socket inbound = server.accept();
              Live.pause();
              try (Connection c = pool.getConnection()) {
                inTransaction(c, () -> {});
                inbound.getOutputStream().write(1);
              }
              assertThat(client.getInputStream().read()).isEqualTo(1);
            })) {
      live.attach();
      live.finish().assertClean();
    }
  }
}
