package dev.txhound.integration.tinylog;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** tinylog. */
public final class TinylogIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("tinylog", "org.tinylog:tinylog-impl").at("2.4.1", "2.7.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }
}
