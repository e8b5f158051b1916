package dev.txhound.instrument.integration.junit;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.test.TestHooks;
import dev.txhound.support.reflect.Getters;
import org.jspecify.annotations.NullMarked;

/** JUnit 5 and 6, and any other engine that is built on the platform's hierarchy of nodes. */
@NullMarked
final class JUnitPlatformProbe {
  private static final String PACKAGE = "org.junit.platform.engine.support.hierarchical.";
  private static final String NODE = PACKAGE + "NodeTestTask";

  private JUnitPlatformProbe() {}

  static void declare(TestHooks on) {
    on.hooks.add(
        in(NODE, "execute(").passing(field("testDescriptor")),
        (thread, descriptor, none) -> on.runTest(thread, !Getters.is(descriptor, "isTest")));
    // After the test's own clean-up. The collector keeps a failure of the test's own in front.
    on.hooks.add(
        in(NODE, "reportCompletion(").passing(field("throwableCollector")),
        (thread, collector, none) -> {
          on.gate.judge(thread.work(), failure -> add(on, requireNonNull(collector), failure));
          return null;
        });
  }

  private static void add(TestHooks on, Object collector, AssertionError failure)
      throws ReflectiveOperationException {
    Class<?> type = collector.getClass();
    while (!type.getName().equals(PACKAGE + "ThrowableCollector")) {
      type = type.getSuperclass();
    }
    on.open(type.getDeclaredMethod("add", Throwable.class)).invoke(collector, failure);
  }
}
