package dev.txhound.instrument.integration.logback;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Logback. */
@NullMarked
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
