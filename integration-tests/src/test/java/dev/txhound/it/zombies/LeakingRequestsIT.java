package dev.txhound.it.zombies;

import static dev.txhound.it.support.Db.update;
import static dev.txhound.it.support.Run.LEAKED;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Steps;
import io.undertow.Undertow;
import io.undertow.server.HttpHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A transaction stays with its request, and not with the server's thread. */
class LeakingRequestsIT {
  @AutoClose private final Remote remote = new Remote();

  @ParameterizedTest
  @EnumSource(names = {"JDK", "TOMCAT_9", "JETTY", "UNDERTOW_SERVLET"})
  void theRequestsAfterALeakAreNotBlocked(WebServer server) throws Exception {
    String url = remote.http();
    Run run =
        server
            .jvm("mode=block")
            .run(
                () -> {
                  Connection left = Db.Kind.H2.connect();
                  left.setAutoCommit(false);
                  server.start(
                      (path, reply) -> {
                        if (path.equals("/login")) {
                          reply.whole();
                          leaks(left);
                        } else {
                          get(url);
                        }
                      });
                  try (Client client = Client.plain()) {
                    assertThat(client.get("/login").status()).isEqualTo(200);
                    // More than the server has threads.
                    for (int i = 0; i < 40; i++) {
                      assertThat(client.get("/rates").status()).isEqualTo(200);
                    }
                  }
                  await(() -> Steps.isLogged(LEAKED));
                });
    assertThat(run.verdictsByOpener()).containsExactly(LEAKED + " since leaks");
  }

  private static void leaks(Connection c) throws SQLException {
    c.createStatement().execute("SELECT 1");
  }

  @Test
  void aSuspendedRequestTakesItsTransactionToItsNextDispatch() throws Exception {
    String url = remote.http();
    Run run = WebServer.UNDERTOW.jvm().run(() -> TwoDispatches.run(url));
    assertThat(run.verdicts()).containsExactly(NETWORK + " in beforeTheCommit");
  }

  private static final class TwoDispatches {
    static void run(String url) throws Exception {
      Connection c = Db.Kind.H2.connect();
      c.setAutoCommit(false);
      HttpHandler second =
          exchange -> {
            beforeTheCommit(url);
            c.commit();
            get(url);
            exchange.getResponseSender().send("ok");
          };
      Undertow server =
          Undertow.builder()
              .addHttpListener(0, LOOPBACK)
              .setHandler(
                  exchange -> {
                    update(c);
                    exchange.dispatch(second);
                  })
              .build();
      server.start();
      get(
          "http://"
              + LOOPBACK
              + ":"
              + ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort());
    }

    static void beforeTheCommit(String url) throws IOException {
      URI.create(url).toURL().openStream().close();
    }
  }
}
