package dev.txhound.integration.bitronix;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Bitronix. */
public final class BitronixIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Bitronix", "org.codehaus.btm:btm").at("2.1.4");
  }

  @Override
  public void describe(Library library) {
    // It logs a commit's decision before the last branch has ended.
    library.is(Role.KEEPS_OWN_FILES);
  }
}
