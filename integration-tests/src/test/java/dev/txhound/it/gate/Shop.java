package dev.txhound.it.gate;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Steps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;

/** The application that the suites of this package test. Each call has its own connection. */
final class Shop {
  static final String GATEWAY = gateway();

  private Shop() {}

  private static String gateway() {
    try {
      return new Remote().http();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void pay() {
    inTransaction(() -> Steps.get(GATEWAY));
  }

  static void payInTwoPhases() {
    inTransaction(() -> {});
    unchecked(() -> Steps.get(GATEWAY));
  }

  static void inTransaction(Scenario work) {
    unchecked(
        () -> {
          try (Connection connection = Db.Kind.H2.connect()) {
            Db.inTransaction(connection, work);
          }
        });
  }

  static void unchecked(Scenario work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
