package dev.txhound.instrument.integration.bitronix;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Bitronix. */
@NullMarked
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
