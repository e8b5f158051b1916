package dev.txhound.instrument.integration.liquibase;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Liquibase. */
@NullMarked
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
