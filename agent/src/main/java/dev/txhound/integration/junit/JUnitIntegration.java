package dev.txhound.integration.junit;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;

/** JUnit 4, 5 and 6. */
public final class JUnitIntegration implements Integration {

  @Override
  public void install(Probes probes) {
    if (probes.tests != null) {
      JUnitPlatformProbe.declare(probes.tests);
      JUnit4Probe.declare(probes.tests);
    }
  }
}
