package dev.txhound.instrument.integration.atomikos;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Atomikos. */
@NullMarked
public final class AtomikosIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Atomikos", "com.atomikos:transactions").at("4.0.6", "6.0.0");
  }

  @Override
  public void describe(Library library) {
    // It logs a commit's decision before the last branch has ended.
    library.is(Role.KEEPS_OWN_FILES);
  }
}
