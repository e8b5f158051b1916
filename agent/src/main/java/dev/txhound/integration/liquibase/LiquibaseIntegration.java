package dev.txhound.integration.liquibase;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Liquibase. */
public final class LiquibaseIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Liquibase", "org.liquibase:liquibase-core").at("4.9.1", "4.33.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.TOOL);
  }
}
