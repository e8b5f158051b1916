package dev.txhound.integration.logback;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Logback. */
public final class LogbackIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }
}
