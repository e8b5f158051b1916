package dev.txhound.integration.log4j;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Log4j 1 and 2. */
public final class Log4jIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }
}
