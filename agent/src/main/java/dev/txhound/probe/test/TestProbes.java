package dev.txhound.probe.test;

import dev.txhound.gate.Gate;
import dev.txhound.probe.Hooks;
import java.lang.instrument.Instrumentation;

/** Declares every probe of this package. */
public final class TestProbes {
  private TestProbes() {}

  public static void declare(Hooks hooks, Gate gate, Instrumentation instrumentation) {
    // In every mode, so that a report of a test run shows what production would.
    SpringTestTransactionProbe.declare(hooks);
    if (gate.isArmed()) {
      TestHooks tests = new TestHooks(hooks, gate, instrumentation);
      JUnitPlatformProbe.declare(tests);
      JUnit4Probe.declare(tests);
      TestNgProbe.declare(tests);
      SpringContextProbe.declare(hooks);
    }
  }
}
