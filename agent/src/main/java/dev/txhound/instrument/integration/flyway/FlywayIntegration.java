package dev.txhound.instrument.integration.flyway;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Flyway. */
@NullMarked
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
