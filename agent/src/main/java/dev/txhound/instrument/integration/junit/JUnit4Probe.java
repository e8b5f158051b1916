package dev.txhound.instrument.integration.junit;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.test.TestHooks;
import dev.txhound.watch.caller.TestRun;
import org.jspecify.annotations.NullMarked;

/** JUnit 4. Every runner tells the notifier of each test, on the thread that runs it. */
@NullMarked
final class JUnit4Probe {
  private static final String PACKAGE = "org.junit.runner.notification.";
  private static final String NOTIFIER = PACKAGE + "RunNotifier";

  private JUnit4Probe() {}

  static void declare(TestHooks on) {
    on.hooks.add(
        in(NOTIFIER, "fireTestStarted("),
        (thread, notifier, none) ->
            (result, refusal) -> {
              if (refusal == null) {
                on.gate.enter(thread.work(), false);
              }
            });
    on.hooks.add(
        in(NOTIFIER, "fireTestFinished(").passing(THIS, argument(0)),
        (thread, notifier, description) -> {
          TestRun test = thread.work().test();
          if (test != null && !test.isContainer && test.thread == thread.work().thread()) {
            try {
              on.gate.judge(
                  thread.work(),
                  failure -> fire(requireNonNull(notifier), requireNonNull(description), failure));
            } finally {
              on.gate.leave(thread.work(), test);
            }
          }
          return null;
        });
  }

  private static void fire(Object notifier, Object description, AssertionError cause)
      throws ReflectiveOperationException {
    ClassLoader junit = description.getClass().getClassLoader();
    Class<?> type = Class.forName(PACKAGE + "Failure", true, junit);
    Object failure =
        type.getConstructor(description.getClass(), Throwable.class)
            .newInstance(description, cause);
    Class.forName(NOTIFIER, true, junit)
        .getMethod("fireTestFailure", type)
        .invoke(notifier, failure);
  }
}
