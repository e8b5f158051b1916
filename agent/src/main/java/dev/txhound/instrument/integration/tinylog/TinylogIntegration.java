package dev.txhound.instrument.integration.tinylog;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** tinylog. */
@NullMarked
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
