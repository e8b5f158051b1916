package dev.txhound.integration.flyway;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Flyway. */
public final class FlywayIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.TOOL);
  }
}
