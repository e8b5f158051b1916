package dev.txhound.it.live;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Steps.echo;

import dev.txhound.it.support.Jvm;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import javax.sql.DataSource;

/** What the tests of attach run. */
final class WarmProgram {
  private WarmProgram() {}

  static Jvm warmJvm() throws IOException {
    return Jvm.withoutAgent().variable("TXHOUND_LONG", "10m").flags("-Xverify:all");
  }

  static void pay(DataSource pool, Socket gateway) throws Exception {
    try (Connection c = pool.getConnection()) {
      inTransaction(c, () -> echo(gateway, "charge"));
    }
  }

  static void payInTwoPhases(DataSource pool, Socket gateway) throws Exception {
    try (Connection c = pool.getConnection()) {
      inTransaction(c, () -> {});
    }
    echo(gateway, "charge");
  }
}
