package dev.txhound.integration.p6spy;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** p6spy. */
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
