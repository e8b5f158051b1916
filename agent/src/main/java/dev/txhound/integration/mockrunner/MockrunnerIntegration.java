package dev.txhound.integration.mockrunner;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Mockrunner. */
public final class MockrunnerIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.MOCK);
  }
}
