package dev.txhound.instrument.integration.junit;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** JUnit 4, 5 and 6. */
@NullMarked
public final class JUnitIntegration implements Integration {

  @Override
  public void fits(Fit fit) {
    fit.range("JUnit 4", "junit:junit").at("4.12", "4.13.2");
    fit.range("JUnit Platform", "org.junit.platform:junit-platform-engine").at("1.8.2", "6.1.3");
    fit.reads("org.junit.runner.notification.Failure", "<init>(Description,Throwable)");
    fit.reads("org.junit.runner.notification.RunNotifier", "fireTestFailure(Failure)");
    fit.reads(
        "org.junit.platform.engine.support.hierarchical.NodeTestTask",
        "testDescriptor.isTest()",
        "throwableCollector.-add(Throwable)");
  }

  @Override
  public void install(Probes probes) {
    if (probes.tests != null) {
      JUnitPlatformProbe.declare(probes.tests);
      JUnit4Probe.declare(probes.tests);
    }
  }
}
