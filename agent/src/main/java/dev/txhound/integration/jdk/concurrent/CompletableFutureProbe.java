package dev.txhound.integration.jdk.concurrent;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.THIS;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Hook;
import dev.txhound.probe.ThreadContext;
import dev.txhound.probe.work.WorkHooks;
import dev.txhound.reflect.FieldReader;
import dev.txhound.work.HandedOffRun;
import dev.txhound.work.Waits;
import java.util.ArrayList;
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

  private CompletableFutureProbe() {}

  public static void declare(WorkHooks on) {
    on.runs(in(FUTURE + "$AsyncSupply", "run("), CompletableFutureProbe::describe);
    on.runs(in(FUTURE + "$AsyncRun", "run("), CompletableFutureProbe::describe);
    for (String stage : STAGES) {
      on.runs(in(FUTURE + "$" + stage, "tryFire("), CompletableFutureProbe::describe);
    }
    if (Runtime.version().feature() >= 12) {
      on.runs(
          in(FUTURE + "$UniComposeExceptionally", "tryFire("), CompletableFutureProbe::describe);
    }
    on.signals(
        in(
            FUTURE,
            "completeValue(",
            "completeNull(",
            "completeThrowable(",
            "completeRelay(",
            "internalComplete("));
    on.awaits(in(FUTURE, "get(", "join("));

    // A stage on a future that is complete already leaves no other trace of its source.
    Hook<Object, Object> derives = (thread, source, other) -> derive(thread, source, other);
    on.hooks.addForWork(
        in(
            FUTURE,
            "uniApplyStage(",
            "uniAcceptStage(",
            "uniRunStage(",
            "uniWhenCompleteStage(",
            "uniHandleStage(",
            "uniExceptionallyStage(",
            "uniComposeStage(",
            "copy("),
        derives);
    on.hooks.addForWork(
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
    on.hooks.addForWork(in(FUTURE, "allOf(", "anyOf(").passing(argument(0)), derives);
    // thenCompose calls this on the future that its function returns.
    on.hooks.addForWork(
        in(FUTURE, "toCompletableFuture("),
        (thread, inner, none) -> {
          if (thread.composed != null) {
            thread.composed.add(inner);
          }
          return null;
        });
    on.hooks.addForWork(
        in(FUTURE, "uniComposeStage("), (thread, source, none) -> compose(thread, null));
    on.hooks.addForWork(
        in(FUTURE + "$UniCompose", "tryFire("), (thread, stage, none) -> compose(thread, stage));
  }

  private static void describe(HandedOffRun work, Object stage) {
    work.produces(RESULT.read(stage));
    work.dependsOn(SOURCE.read(stage));
    work.dependsOn(SECOND_SOURCE.read(stage));
  }

  private static Hook.@Nullable Exit derive(
      ThreadContext thread, @Nullable Object source, @Nullable Object other) {
    if (!thread.work.isUnderHold()) {
      return null;
    }
    return (dependent, failure) -> {
      for (Object one :
          source instanceof Object[] ? (Object[]) source : new Object[] {source, other}) {
        Waits.link(thread.work, dependent, one);
      }
    };
  }

  private static Hook.@Nullable Exit compose(ThreadContext thread, @Nullable Object stage) {
    if (!thread.work.isUnderHold()) {
      return null;
    }
    Object known = RESULT.read(stage);
    List<@Nullable Object> outer = thread.composed;
    List<@Nullable Object> inner = new ArrayList<>();
    Hook.Exit exit =
        (dependent, failure) -> {
          thread.composed = outer;
          if (!inner.isEmpty()) {
            Waits.link(thread.work, stage == null ? dependent : known, inner.get(inner.size() - 1));
          }
        };
    thread.composed = inner;
    return exit;
  }
}
