package dev.txhound.instrument.integration.spock;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import org.jspecify.annotations.NullMarked;

/** Spock. */
@NullMarked
public final class SpockIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Spock", "org.spockframework:spock-core").at("2.1-groovy-3.0", "2.5-groovy-5.0");
    fit.texts("SpockMock");
  }

  @Override
  public void describe(Library library) {
    library.mocks(".+\\$SpockMock\\$.*");
  }
}
