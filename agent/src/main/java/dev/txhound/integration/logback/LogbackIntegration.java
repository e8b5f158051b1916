package dev.txhound.integration.logback;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Logback. */
public final class LogbackIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Logback", "ch.qos.logback:logback-core").at("1.2.11", "1.6.8");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.LOGGING);
  }
}
