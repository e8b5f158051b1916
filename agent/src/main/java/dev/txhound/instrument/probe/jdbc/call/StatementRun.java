package dev.txhound.instrument.probe.jdbc.call;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.DriverHook;
import dev.txhound.instrument.probe.jdbc.connection.Failures;
import dev.txhound.instrument.probe.jdbc.connection.JdbcState;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.connection.RunningStatement;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.zombie.Cancellations;
import java.sql.Connection;
import org.jspecify.annotations.Nullable;

/** The call that runs a statement. */
public final class StatementRun extends DriverHook {
  private final Connections connections;
  private final Rules rules;

  public StatementRun(Connections connections, Rules rules) {
    this.connections = connections;
    this.rules = rules;
  }

  @Override
  protected Hook.@Nullable Exit enter(
      ThreadContext thread, @Nullable Object statement, @Nullable Object text) {
    JdbcState note = connections.noteOf(thread, statement);
    return note == null
        ? null
        : begin(thread, note.physical, note, note.physical.sqlOf((String) text, note.prepared));
  }

  public Hook.@Nullable Exit begin(
      ThreadContext thread,
      @Nullable PhysicalConnection physical,
      @Nullable JdbcState statement,
      Sql sql) {
    DriverCall call = DriverCall.admit(thread, physical);
    if (call == null) {
      return null;
    }
    if (!thread.jdbc.isInPool()) {
      rules.secondConnections.using(thread.work(), call.physical.session);
    }
    call.physical.session.statementStarting(thread.work(), sql);
    return call.beginToRun(this, statement, sql);
  }

  @Override
  protected void ended(DriverCall call, @Nullable Object result, @Nullable Throwable failure)
      throws Exception {
    PhysicalConnection physical = call.physical;
    RunningStatement execution = call.execution();
    Holder work = call.work();
    Sql sql = execution.sql();
    Object statement = execution.statement();
    physical.stopRunning(rules.zombies.mayStopStatements());
    physical.session.leftDriver(execution.startNanos);
    if (statement != null) {
      work.forgetStreams();
    }
    Cancellations.Reason reason;
    try {
      reason = execution.finish(rules.zombies, failure);
    } finally {
      physical.statusKnown = physical.dialect.knowsStatusAfter(statement, failure != null);
      physical.session.statementFinished(work, sql, Failures.resultOf(physical, sql, failure));
    }
    if (reason != null) {
      rules.cancellations.add(reason, sql);
    } else if (failure != null && !Failures.wasUnderstood(failure)) {
      physical.session.statementRefused(sql);
    }
    if (failure == null && !physical.provenDriver) {
      prove(physical);
    }
  }

  /** It ran a statement by itself, which no wrapper can. */
  private void prove(PhysicalConnection physical) {
    physical.provenDriver = true;
    Connection connection = physical.connection();
    if (connection != null) {
      rules.neverReported.learnDriver(connection.getClass());
    }
  }
}
