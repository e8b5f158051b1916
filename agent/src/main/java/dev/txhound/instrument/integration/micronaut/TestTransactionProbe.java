package dev.txhound.instrument.integration.micronaut;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Outcome;
import dev.txhound.watch.track.TestTransaction;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that {@code @MicronautTest} wraps around a test, and the application's that join
 * it. Each data source has a listener, which either runs the test in a callback, or begins in one
 * method and ends in another.
 */
final class TestTransactionProbe {
  private static final String LISTENER =
      "io.micronaut.transaction.test.DefaultTestTransactionExecutionListener";
  private static final String SUPPORT = "io.micronaut.transaction.support.";
  private static final String MANAGER = SUPPORT + "AbstractTransactionOperations";

  private TestTransactionProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(
        in(LISTENER, "interceptTest(", "interceptBeforeEach(", "interceptAfterEach(")
            .passing(field("transactionMode"))
            .ifPresent(),
        (thread, mode, none) ->
            String.valueOf(mode).equals("SINGLE_TRANSACTION") ? null : mayBegin(thread.work()));
    hooks.add(
        in(LISTENER, "beforeTestExecution("), (thread, listener, none) -> mayBegin(thread.work()));
    hooks.add(
        in(LISTENER, "afterTestExecution("),
        (thread, listener, none) -> (result, failure) -> settle(thread.work()));
    hooks.addForWork(
        in(MANAGER, "begin(").passing(THIS, argument(0)),
        (thread, manager, transaction) -> {
          TestTransaction test = thread.work().testTransaction();
          return test == null || manager == null || transaction == null
              ? null
              : (result, failure) -> begun(test, manager, transaction, failure);
        });
    ends(hooks, in(MANAGER, "commitInternal(").passing(argument(0)), Outcome.COMMIT);
    ends(hooks, in(MANAGER, "rollbackInternal(").passing(argument(0)), Outcome.ROLLBACK);
    declareVersion3(hooks, SUPPORT + "AbstractSynchronousTransactionManager", 0);
    declareVersion3(hooks, SUPPORT + "AbstractSynchronousStateTransactionManager", 1);
  }

  /** Midway through version 3, these methods moved up a class and got one more argument. */
  private static void declareVersion3(Hooks hooks, String className, int first) {
    hooks.addForWork(
        in(className, "handleExistingTransaction(").passing(THIS, argument(first)).ifPresent(),
        (thread, manager, definition) -> {
          TestTransaction test = thread.work().testTransaction();
          return test == null || manager == null
              ? null
              : (transaction, failure) -> {
                if (transaction != null) {
                  nest(test, manager, transaction, definition);
                }
              };
        });
    Operand<Object> transaction = argument(first);
    ends(hooks, in(className, "processCommit(").passing(transaction).ifPresent(), Outcome.COMMIT);
    ends(
        hooks,
        in(className, "processRollback(").passing(transaction).ifPresent(),
        Outcome.ROLLBACK);
  }

  private static Hook.Exit mayBegin(Holder holder) {
    if (holder.testTransaction() == null) {
      holder.setTestTransaction(new TestTransaction(holder));
    } else {
      holder.testTransaction().startsAgain();
    }
    return (result, failure) -> settle(holder);
  }

  /** A listener has returned, whether or not it began or ended anything. */
  private static void settle(Holder holder) {
    TestTransaction test = holder.testTransaction();
    if (test != null) {
      test.started();
      if (!test.hasConnection()) {
        holder.setTestTransaction(null);
      }
    }
  }

  private static void begun(
      TestTransaction test, Object manager, Object transaction, @Nullable Throwable failure)
      throws ReflectiveOperationException {
    if (test.isFetching()) {
      test.started();
    } else if (failure == null) {
      nest(test, manager, transaction, Getters.get(transaction, "getTransactionDefinition"));
    }
  }

  private static void nest(
      TestTransaction test, Object manager, Object transaction, @Nullable Object definition)
      throws ReflectiveOperationException {
    String propagation = String.valueOf(Getters.get(definition, "getPropagationBehavior"));
    if (Getters.is(transaction, "isNewTransaction") || propagation.equals("NOT_SUPPORTED")) {
      test.separate(transaction, manager);
    } else if (!propagation.equals("SUPPORTS")) { // In production, that would begin none.
      test.join(transaction, manager);
    }
  }

  private static void ends(Hooks hooks, HookPoint<Object, Void> point, Outcome outcome) {
    hooks.addForWork(
        point,
        (thread, transaction, none) -> {
          TestTransaction test = thread.work().testTransaction();
          return test == null || transaction == null
              ? null
              : (result, failure) ->
                  test.leave(transaction, failure == null ? outcome : Outcome.ROLLBACK);
        });
  }
}
