package dev.txhound.integration.flyway;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Flyway. */
public final class FlywayIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("13.13.0");
    library.is(Role.TOOL);
  }
}
