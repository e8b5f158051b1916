package dev.txhound.integration.mockrunner;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Mockrunner. */
public final class MockrunnerIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Mockrunner", "com.mockrunner:mockrunner-jdbc").at("2.0.6", "2.0.7");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.MOCK);
  }
}
