package dev.txhound.integration.h2;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** H2. */
public final class H2Integration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("2.5.252");
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "h2:");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("org.h2.jdbc.JdbcConnection", H2Dialect.DIALECT);
  }
}
