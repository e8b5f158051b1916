package dev.txhound.integration.tinylog;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** tinylog. */
public final class TinylogIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }
}
