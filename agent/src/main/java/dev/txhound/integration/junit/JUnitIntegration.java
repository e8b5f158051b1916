package dev.txhound.integration.junit;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Library;

/** JUnit 4, 5 and 6. */
public final class JUnitIntegration implements Integration {

  @Override
  public void describe(Library library) {
    library.testedWith("4.12", "4.13", "5.9", "5.14", "6.1");
  }

  @Override
  public void install(Probes probes) {
    if (probes.tests != null) {
      JUnitPlatformProbe.declare(probes.tests);
      JUnit4Probe.declare(probes.tests);
    }
  }
}
