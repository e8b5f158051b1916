package dev.txhound.integration.liquibase;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Liquibase. */
public final class LiquibaseIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.TOOL);
  }
}
