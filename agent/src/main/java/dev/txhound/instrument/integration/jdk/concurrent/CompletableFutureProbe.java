package dev.txhound.instrument.integration.jdk.concurrent;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.work.TaskShape;
import dev.txhound.instrument.probe.work.WakeHooks;
import dev.txhound.instrument.probe.work.WorkHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.FieldReader;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stages of a {@code CompletableFuture}, and which of them depend on which. */
public final class CompletableFutureProbe {
  private static final String FUTURE = "java.util.concurrent.CompletableFuture";
  private static final List<String> STAGES =
      List.of(
          "UniApply",
          "UniAccept",
          "UniRun",
          "UniWhenComplete",
          "UniHandle",
          "UniExceptionally",
          "UniCompose",
          "UniRelay",
          "BiRelay",
          "AnyOf",
          "BiApply",
          "BiAccept",
          "BiRun",
          "OrApply",
          "OrAccept",
          "OrRun");
  private static final FieldReader RESULT = new FieldReader("dep");
  private static final FieldReader SOURCE = new FieldReader("src");
  private static final FieldReader SECOND_SOURCE = new FieldReader("snd");

  /**
   * The future that a running {@code thenCompose} is to complete, and the last that its function
   * has touched.
   */
  private static final class Composing {
    @Nullable Object result;
    @Nullable Object inner;
  }

  private static final ThreadLocal<@Nullable Composing> COMPOSING = new ThreadLocal<>();

  private CompletableFutureProbe() {}

  public static void declare(WorkHooks on) {
    TaskShape shape = new Shape();
    on.runs(in(FUTURE + "$AsyncSupply", "run("), shape);
    on.runs(in(FUTURE + "$AsyncRun", "run("), shape);
    for (String stage : STAGES) {
      on.runs(in(FUTURE + "$" + stage, "tryFire(").inlined(), shape);
    }
    on.hooks.addUnlessIdle(
        in(FUTURE, "completeRelay("), (thread, future, none) -> relay(on.wakes, thread, future));
    on.wakes.signals(
        in(FUTURE, "completeValue(", "completeNull(", "completeThrowable(", "internalComplete("));
    on.wakes.completesWith(in(FUTURE, "complete(").passing(argument(0)).neverFired());
    on.waits.awaitsResult(in(FUTURE, "get(", "join("));

    // A stage on a future that is complete already leaves no other trace of its source.
    Hook<Object, Object> derives =
        (thread, source, other) -> derive(on.wakes, thread, source, other);
    HookPoint<Object, Void> follows =
        in(
            FUTURE,
            "uniApplyStage(",
            "uniAcceptStage(",
            "uniRunStage(",
            "uniWhenCompleteStage(",
            "uniHandleStage(",
            "uniComposeStage(");
    on.wakes.derives(follows.passing(THIS, argument(1)));
    if (Runtime.version().feature() >= 12) {
      on.runs(in(FUTURE + "$UniComposeExceptionally", "tryFire("), shape);
      on.wakes.derives(
          in(FUTURE, "uniExceptionallyStage(", "uniComposeExceptionallyStage(")
              .passing(THIS, argument(1)));
    } else {
      on.wakes.derives(in(FUTURE, "uniExceptionallyStage(").passing(THIS, argument(0)));
    }
    on.wakes.derives(in(FUTURE, "copy("));
    on.wraps(in(FUTURE, "asyncSupplyStage(", "asyncRunStage(").passing(argument(1)));
    on.hooks.addUnlessIdle(
        in(
                FUTURE,
                "biApplyStage(",
                "biAcceptStage(",
                "biRunStage(",
                "orApplyStage(",
                "orAcceptStage(",
                "orRunStage(")
            .passing(THIS, argument(1)),
        derives);
    on.hooks.addUnlessIdle(in(FUTURE, "allOf(", "anyOf(").passing(argument(0)), derives);
    // thenCompose calls this on the future that its function returns.
    on.hooks.addUnlessIdle(
        in(FUTURE, "toCompletableFuture("),
        (thread, inner, none) -> {
          Composing composing = COMPOSING.get();
          if (composing != null) {
            composing.inner = inner;
          }
          return null;
        });
    on.hooks.addUnlessIdle(
        in(FUTURE, "uniComposeStage("), (thread, source, none) -> compose(on.wakes, thread, null));
    on.hooks.addUnlessIdle(
        in(FUTURE + "$UniCompose", "tryFire("),
        (thread, stage, none) -> compose(on.wakes, thread, stage));
  }

  private static final class Shape implements TaskShape {
    @Override
    public @Nullable Object resultOf(Object stage) {
      return RESULT.read(stage);
    }

    @Override
    public List<@Nullable Object> inputsOf(Object stage) {
      return Arrays.asList(SOURCE.read(stage), SECOND_SOURCE.read(stage));
    }
  }

  private static Hook.@Nullable Exit derive(
      WakeHooks wakes, ThreadContext thread, @Nullable Object source, @Nullable Object other) {
    if (!thread.work().isUnderHold()) {
      return null;
    }
    Hook.Exit links =
        (dependent, failure) -> {
          for (Object one :
              source instanceof Object[] ? (Object[]) source : new Object[] {source, other}) {
            wakes.link(dependent, one);
          }
        };
    return Hook.both(links, wakes.callsBack(thread, source));
  }

  /** A stage that finds its function's future complete takes the result without waiting for it. */
  private static Hook.@Nullable Exit relay(
      WakeHooks wakes, ThreadContext thread, @Nullable Object future)
      throws ReflectiveOperationException {
    wakes.signal(thread, future);
    Composing composing = COMPOSING.get();
    if (composing != null && future == composing.result) {
      wakes.link(future, composing.inner);
    }
    return null;
  }

  private static Hook.@Nullable Exit compose(
      WakeHooks wakes, ThreadContext thread, @Nullable Object stage) {
    if (!thread.work().isUnderHold()) {
      return null;
    }
    Composing outer = COMPOSING.get();
    Composing own = new Composing();
    own.result = RESULT.read(stage);
    Hook.Exit exit =
        (dependent, failure) -> {
          COMPOSING.set(outer);
          wakes.link(stage == null ? dependent : own.result, own.inner);
        };
    COMPOSING.set(own);
    return exit;
  }
}
