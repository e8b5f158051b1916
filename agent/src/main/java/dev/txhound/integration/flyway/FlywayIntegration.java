package dev.txhound.integration.flyway;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Flyway. */
public final class FlywayIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Flyway", "org.flywaydb:flyway-core").at("8.5.11", "13.13.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.TOOL);
  }
}
