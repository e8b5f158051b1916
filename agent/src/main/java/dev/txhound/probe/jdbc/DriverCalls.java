package dev.txhound.probe.jdbc;

import dev.txhound.probe.Hook;
import dev.txhound.probe.ThreadContext;
import dev.txhound.rules.Cancellations;
import dev.txhound.rules.Rules;
import dev.txhound.sql.Sql;
import dev.txhound.track.Result;
import java.sql.Connection;
import java.sql.Driver;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brackets a call into a driver. Only the outermost call on a connection counts, and all I/O inside
 * it is the driver's own.
 */
final class DriverCalls {
  private final Rules rules;

  DriverCalls(Rules rules) {
    this.rules = rules;
  }

  /** A call that cannot change the transaction. */
  Hook.@Nullable Exit call(ThreadContext thread, Physical physical, Hook.Exit after) {
    return admit(thread, physical) ? bracket(thread, physical, after) : null;
  }

  /** A call that may be a round trip and may end the transaction. */
  Hook.@Nullable Exit timedCall(ThreadContext thread, Physical physical, Consumer<Result> after) {
    if (!admit(thread, physical)) {
      return null;
    }
    if (physical.session.transaction() == null) {
      return bracket(
          thread, physical, (result, failure) -> after.accept(resultOfCall(physical, failure)));
    }
    physical.session.enteredDriver();
    long start = System.nanoTime();
    return bracket(
        thread,
        physical,
        (result, failure) -> {
          physical.session.leftDriver(System.nanoTime() - start);
          after.accept(resultOfCall(physical, failure));
        });
  }

  private static Result resultOfCall(Physical physical, @Nullable Throwable failure) {
    physical.statusKnown &= physical.dialect.knowsStatusAfter(null, failure != null);
    return Failures.resultOf(physical, Sql.UNSEEN, failure);
  }

  Hook.@Nullable Exit execute(
      ThreadContext thread, Physical physical, @Nullable StatementNote statement, Sql sql) {
    if (!admit(thread, physical)) {
      return null;
    }
    if (!thread.jdbc.inPool) {
      rules.secondConnections.using(thread.worker, physical.session);
    }
    physical.session.statementStarting(thread.worker, sql);
    physical.session.enteredDriver();
    Execution execution = new Execution(thread.worker, physical, statement, sql);
    physical.running = execution;
    return bracket(
        thread,
        physical,
        (result, failure) -> {
          physical.running = null;
          physical.session.leftDriver(execution.elapsedNanos());
          Cancellations.Reason reason;
          try {
            reason = execution.finish(rules.zombies, failure);
          } finally {
            physical.statusKnown =
                physical.dialect.knowsStatusAfter(
                    statement == null ? null : statement.get(), failure != null);
            physical.session.statementFinished(
                thread.worker, sql, Failures.resultOf(physical, sql, failure));
          }
          if (reason != null) {
            rules.cancellations.add(reason, sql);
          }
          if (failure == null && !physical.provenDriver) {
            prove(physical);
          }
        });
  }

  void connecting(Driver driver) {
    rules.excuses.learnDriverPackage(driver.getClass());
  }

  /** It ran a statement by itself, which no wrapper can. */
  private void prove(Physical physical) {
    physical.provenDriver = true;
    Connection connection = physical.connection();
    if (connection != null) {
      rules.excuses.learnDriver(connection.getClass());
    }
  }

  private static boolean admit(ThreadContext thread, Physical physical) {
    Physical outer = (Physical) thread.jdbc.active;
    if (outer != null) {
      if (!outer.mayWrap(physical)) {
        return false;
      }
      outer.isWrapper = true;
      outer.running = null;
      outer.session.discard();
    }
    if (thread.jdbc.recent != physical) {
      thread.jdbc.recent = physical;
    }
    if (thread.jdbc.enlisting) {
      physical.session.custody.enlist(thread.worker);
    } else if (thread.jdbc.inPool) {
      physical.session.custody.usedByPool();
    }
    physical.session.usedBy(thread.worker);
    return true;
  }

  private static Hook.Exit bracket(ThreadContext thread, Physical physical, Hook.Exit after) {
    boolean wasExcused = thread.excused && thread.jdbc.active == null;
    Hook.Exit exit =
        (result, failure) -> {
          thread.jdbc.active = null;
          thread.excused = wasExcused;
          if (!physical.isWrapper) {
            after.leave(result, failure);
          }
        };
    // Last, so that nothing stays set if this hook fails.
    thread.jdbc.active = physical;
    thread.excused = true;
    return exit;
  }
}
