package dev.txhound.integration.firebird;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.connection.Dialect;

/** Firebird's driver. */
public final class FirebirdIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("org.firebirdsql.", Dialect.STANDARD);
  }
}
