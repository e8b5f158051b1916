package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Pool;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What no integration fits is said, so that no silence is taken for an answer. */
@ShortClassPath
class BlindSpotsIT {
  @Test
  void anUnknownServerAndPoolAreSaidAndHideNoViolation() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  DataSource pool = Pool.HOME_MADE.open(Db.Kind.H2.url());
                  pool.getConnection().close();
                  try (ServerSocket server =
                          new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                      Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                      Socket accepted = server.accept()) {
                    client.getOutputStream().write('?');
                    assertThat(accepted.getInputStream().read()).isEqualTo('?');
                    try (Connection c = pool.getConnection()) {
                      inTransaction(c, () -> {});
                    }
                  }
                });
    assertThat(run.rows("problems").toString())
        .contains("a server that txhound does not know", "pool-1 is a kind of pool");
    assertThat(run.rows("incomplete")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aManagerThatCommitsAfterTheCloseMakesTheReportIncomplete(boolean commits) throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection real = Db.Kind.H2.connect();
                  DataSource enlisting =
                      Pool.proxy(
                          DataSource.class,
                          (source, get, none) ->
                              Pool.proxy(
                                  Connection.class,
                                  (handle, method, args) ->
                                      method.getName().equals("close")
                                          ? null
                                          : method.invoke(real, args)));
                  enlisting.getConnection().close();
                  real.setAutoCommit(false);
                  try (Connection c = enlisting.getConnection()) {
                    Db.update(c);
                  }
                  if (commits) {
                    real.commit();
                  }
                });
    assertThat(run.rows("findings").toString()).contains(Run.LEAKED);
    assertThat(run.rows("incomplete"))
        .hasSize(commits ? 1 : 0)
        .allMatch(doubt -> doubt.asText().contains("transaction manager"));
  }
}
