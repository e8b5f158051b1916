package dev.txhound.instrument.integration.p6spy;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** p6spy. */
@NullMarked
public final class P6spyIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("p6spy", "p6spy:p6spy").at("3.9.1");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
  }
}
