package dev.txhound.instrument.probe.jdbc.call;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.Failures;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.connection.RunningStatement;
import dev.txhound.instrument.probe.jdbc.connection.StatementNote;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.zombie.Cancellations;
import java.sql.Connection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call that runs a statement. */
public final class StatementRun extends DriverCall {
  private final Rules rules;
  private final @Nullable StatementNote statement;
  private final RunningStatement execution;

  private StatementRun(
      Rules rules,
      ThreadContext thread,
      PhysicalConnection physical,
      @Nullable StatementNote statement,
      Sql sql) {
    super(thread, physical);
    this.rules = rules;
    this.statement = statement;
    this.execution =
        new RunningStatement(thread, physical, statement, sql, physical.session.enteredDriver());
  }

  public static Hook.@Nullable Exit enter(
      Rules rules,
      ThreadContext thread,
      @Nullable PhysicalConnection used,
      @Nullable StatementNote statement,
      Sql sql) {
    PhysicalConnection physical = admit(thread, used);
    if (physical == null) {
      return null;
    }
    if (!thread.jdbc.inPool) {
      rules.secondConnections.using(thread.work, physical.session);
    }
    physical.session.statementStarting(thread.work, sql);
    StatementRun run = new StatementRun(rules, thread, physical, statement, sql);
    physical.startRunning(run.execution);
    return run.begin();
  }

  @Override
  protected void ended(@Nullable Object result, @Nullable Throwable failure) throws Exception {
    Sql sql = execution.sql();
    physical.stopRunning(rules.zombies.mayStopStatements());
    physical.session.leftDriver(execution.startNanos);
    if (statement != null && !thread.work.givenStreams.isEmpty() && !thread.work.isGivingStream) {
      thread.work.givenStreams = List.of();
    }
    Cancellations.Reason reason;
    try {
      reason = execution.finish(rules.zombies, failure);
    } finally {
      physical.statusKnown =
          physical.dialect.knowsStatusAfter(
              statement == null ? null : statement.get(), failure != null);
      physical.session.statementFinished(
          thread.work, sql, Failures.resultOf(physical, sql, failure));
    }
    if (reason != null) {
      rules.cancellations.add(reason, sql);

    } else if (failure != null && !Failures.wasUnderstood(failure)) {
      physical.session.statementRefused(sql);
    }
    if (failure == null && !physical.provenDriver) {
      prove();
    }
  }

  /** It ran a statement by itself, which no wrapper can. */
  private void prove() {
    physical.provenDriver = true;
    Connection connection = physical.connection();
    if (connection != null) {
      rules.neverReported.learnDriver(connection.getClass());
    }
  }
}
