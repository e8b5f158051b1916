package dev.txhound.integration.jdbi;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Jdbi. */
public final class JdbiIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.classes(Role.LENDS_CONNECTION, "org.jdbi.v3.core.Jdbi.withHandle");
  }
}
