package dev.txhound.it.clients;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.NETWORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import java.io.Serializable;
import java.sql.Connection;
import java.util.function.IntSupplier;

/** What must hold for every client. */
final class ClientCheck {
  /** Makes a client in the scenario's JVM, and returns one call of it. */
  @FunctionalInterface
  interface Client extends Serializable {
    Scenario open(int port) throws Exception;
  }

  private ClientCheck() {}

  /**
   * A call is one finding, on a new connection and on a reused one, and is clean outside a
   * transaction. Blocked, it throws on the caller's thread and the client goes on working.
   *
   * @param callsHeard how many calls the server has had, or null if it cannot tell
   */
  static void verify(int port, Client client, IntSupplier callsHeard) throws Exception {
    Run watched =
        Jvm.withAgent()
            .run(
                () -> {
                  Scenario call = client.open(port);
                  try (Connection c = Db.Kind.H2.connect()) {
                    for (int i = 0; i < 2; i++) {
                      inTransaction(c, call);
                      call.run();
                    }
                    inTransaction(c, () -> {});
                  }
                });
    JsonNode finding = watched.onlyFinding(NETWORK);
    assertThat(finding.get("target").asText()).endsWith(":" + port);
    assertThat(finding.get("count").asInt()).isEqualTo(2);
    assertThat(finding.get("site").asText()).startsWith(ClientCheck.class.getPackageName());

    Run blocked =
        Jvm.withAgent("mode=block")
            .run(
                () -> {
                  Scenario call = client.open(port);
                  call.run();
                  try (Connection c = Db.Kind.H2.connect()) {
                    inTransaction(
                        c,
                        () ->
                            assertThatThrownBy(call::run)
                                .hasStackTraceContaining("txhound blocked " + NETWORK));
                  }
                  call.run();
                });
    assertThat(blocked.onlyFinding(NETWORK).get("blocked").asInt()).isEqualTo(1);
    if (callsHeard != null) {
      assertThat(callsHeard.getAsInt()).as("calls that reached the server").isEqualTo(6);
    }
  }
}
