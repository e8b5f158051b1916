package dev.txhound.instrument.integration.testng;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.test.TestHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import dev.txhound.support.reflect.Getters;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** TestNG, whose invoker has moved twice. */
@NullMarked
public final class TestNgIntegration implements Integration {
  private static final String INVOKE = "invokeMethod(";
  private static final String WEIGH = "considerExceptions(";
  private static final int FAILURE = 2;

  @Override
  public void fits(Fit fit) {
    fit.range("TestNG", "org.testng:testng")
        .at("6.14.3", "7.0.0", "7.4.0", "7.5", "7.12.0")
        .before("7.0.0", "internal.Invoker")
        .since("7.0.0", "internal.TestInvoker")
        .before("7.5", "internal.TestInvoker")
        .since("7.5", "invokers.TestInvoker");
    for (String invoker : List.of("Invoker", "TestInvoker", "invokers.TestInvoker")) {
      fit.reads("org.testng.internal." + invoker + "$StatusHolder", "status");
    }
    fit.reads("org.testng.ITestResult", "getThrowable()", "setThrowable(Throwable)");
  }

  @Override
  public void install(Probes probes) {
    TestHooks on = probes.tests;
    if (on == null) {
      return;
    }
    for (String invoker :
        List.of("org.testng.internal.invokers.TestInvoker", "org.testng.internal.TestInvoker")) {
      declare(on, in(invoker, INVOKE), in(invoker, WEIGH));
    }
    String ofVersion6 = "org.testng.internal.Invoker";
    declare(on, in(ofVersion6, INVOKE).ifPresent(), in(ofVersion6, WEIGH).ifPresent());
  }

  private static void declare(
      TestHooks on, HookPoint<Object, Void> invoke, HookPoint<Object, Void> weigh) {
    on.hooks.add(invoke, (thread, invoker, none) -> on.runTest(thread, false));
    // Once expected exceptions have been weighed, and before any listener hears the result.
    on.hooks.add(
        weigh.passing(argument(1)),
        (thread, result, none) ->
            (status, thrown) ->
                on.gate.judge(
                    thread.work(),
                    failure -> fail(on, requireNonNull(result), requireNonNull(status), failure)));
  }

  private static void fail(TestHooks on, Object result, Object status, AssertionError failure)
      throws ReflectiveOperationException {
    Field code = on.open(status.getClass().getDeclaredField("status"));
    Throwable own = (Throwable) Getters.get(result, "getThrowable");
    if (own != null && code.getInt(status) == FAILURE) {
      own.addSuppressed(failure);
    } else {
      on.open(result.getClass().getMethod("setThrowable", Throwable.class)).invoke(result, failure);
      code.setInt(status, FAILURE);
    }
  }
}
