package dev.txhound.integration.p6spy;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** p6spy. */
public final class P6spyIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("3.9.1");
    library.is(Role.WRAPPER);
  }
}
