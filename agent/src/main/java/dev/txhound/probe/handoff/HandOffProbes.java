package dev.txhound.probe.handoff;

import dev.txhound.probe.Hooks;
import dev.txhound.probe.Rules;
import dev.txhound.weave.JdkAccess;
import java.lang.instrument.Instrumentation;

/** Declares every probe of this package. */
public final class HandOffProbes {
  private HandOffProbes() {}

  public static void declare(Hooks hooks, Rules rules, Instrumentation instrumentation) {
    // For the fields that tie a stage to its futures.
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.util.concurrent");
    // For a thread's executor and its thread-local map.
    JdkAccess.open(instrumentation, Object.class.getModule(), "java.lang");
    HandOffHooks handOffs = new HandOffHooks(hooks, rules);
    ThreadProbe.declare(handOffs);
    ExecutorProbe.declare(handOffs);
    ForkJoinProbe.declare(handOffs);
    CompletableFutureProbe.declare(handOffs);
    WaitProbe.declare(handOffs);
  }
}
