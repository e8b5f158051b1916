package dev.txhound.integration.spock;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;

/** Spock. */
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
