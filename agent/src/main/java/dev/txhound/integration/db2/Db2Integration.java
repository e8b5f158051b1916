package dev.txhound.integration.db2;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.connection.Dialect;

/** Db2's driver. */
public final class Db2Integration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("com.ibm.db2.", Dialect.STANDARD);
  }
}
