package dev.txhound.integration.spock;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;

/** Spock. */
public final class SpockIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.mocks(".+\\$SpockMock\\$.*");
  }
}
