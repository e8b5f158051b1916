package dev.txhound.instrument.integration.firebird;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Syntax;
import org.jspecify.annotations.NullMarked;

/** Firebird's driver. */
@NullMarked
public final class FirebirdIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Firebird's driver", "org.firebirdsql.jdbc:jaybird").at("4.0.6.java8", "6.0.7");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .connections
        .speaks(
            "org.firebirdsql.",
            new Dialect(Syntax.STRICT, Dialect.Ddl.JOINS) {
              /** A conflict has the state of a deadlock, and undoes only its statement. */
              @Override
              public boolean rolledBack(String sqlState, int vendorCode) {
                return false;
              }
            });
  }
}
