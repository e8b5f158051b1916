package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.test.LazyHandles;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Outcome;
import dev.txhound.watch.track.TestTransaction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The transaction that Spring wraps around a test, and the application's that join it. */
final class TestTransactionProbe {
  private static final String CONTEXT =
      "org.springframework.test.context.transaction.TransactionContext";
  private static final String MANAGER =
      "org.springframework.transaction.support.AbstractPlatformTransactionManager";
  private static final String LAZY_PROXY =
      "org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy$LazyConnectionInvocationHandler";

  private static final int REQUIRED = 0;
  private static final int MANDATORY = 2;
  private static final int NOT_SUPPORTED = 4;
  private static final int NESTED = 6;

  /** A hook that has work only under a test's transaction. */
  @FunctionalInterface
  private interface Step {
    Hook.@Nullable Exit enter(TestTransaction test, Object subject, @Nullable Object detail);
  }

  private TestTransactionProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(in(CONTEXT, "startTransaction("), (thread, context, none) -> start(thread.work()));
    hooks.add(
        in(CONTEXT, "endTransaction("),
        (thread, context, none) -> (result, failure) -> end(thread.work()));

    add(
        hooks,
        in(MANAGER, "getTransaction(").passing(THIS, argument(0)),
        TestTransactionProbe::begin);
    add(
        hooks,
        in(MANAGER, "commit(").passing(argument(0)),
        (test, status, none) ->
            (result, failure) ->
                test.leave(status, failure == null ? Outcome.COMMIT : Outcome.ROLLBACK));
    add(
        hooks,
        in(MANAGER, "rollback(").passing(argument(0)),
        (test, status, none) -> (result, failure) -> test.leave(status, Outcome.ROLLBACK));

    LazyHandles.declare(hooks, LAZY_PROXY, "<init>(", "getTargetConnection(");
  }

  private static void add(Hooks hooks, HookPoint<?, ?> point, Step step) {
    hooks.add(
        point,
        (thread, subject, detail) -> {
          TestTransaction test = thread.work().testTransaction();
          return test == null || subject == null ? null : step.enter(test, subject, detail);
        });
  }

  private static Hook.@Nullable Exit start(Holder holder) {
    if (holder.testTransaction() != null) {
      // Spring is about to refuse a second one.
      return null;
    }
    TestTransaction test = new TestTransaction(holder);
    holder.setTestTransaction(test);
    return (result, failure) -> {
      test.started();
      if (failure != null) {
        end(holder);
      }
    };
  }

  private static void end(Holder holder) {
    if (holder.testTransaction() != null) {
      holder.testTransaction().ended();
      holder.setTestTransaction(null);
    }
  }

  private static Hook.Exit begin(
      TestTransaction test, Object manager, @Nullable Object definition) {
    return (status, failure) -> {
      if (status == null) {
        return;
      }
      int propagation =
          (Integer)
              Objects.requireNonNullElse(
                  Getters.get(definition, "getPropagationBehavior"), REQUIRED);
      if (propagation == NOT_SUPPORTED || Getters.is(status, "isNewTransaction")) {
        test.separate(status, manager);
      } else if (propagation == REQUIRED || propagation == MANDATORY || propagation == NESTED) {
        test.join(status, manager);
      }
    };
  }
}
