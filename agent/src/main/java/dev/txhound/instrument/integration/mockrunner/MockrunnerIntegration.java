package dev.txhound.instrument.integration.mockrunner;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Mockrunner. */
@NullMarked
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
