package dev.txhound.integration.slf4j;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** SLF4J. */
public final class Slf4jIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }
}
