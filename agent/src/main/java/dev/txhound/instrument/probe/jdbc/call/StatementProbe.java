package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.probe.jdbc.call.ConnectionProbe.inDrivers;
import static dev.txhound.instrument.weave.Operand.STATE;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.DriverHook;
import dev.txhound.instrument.probe.jdbc.connection.JdbcState;
import dev.txhound.instrument.probe.jdbc.connection.RunningStatement;
import dev.txhound.support.sql.Sql;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Making, running and cancelling statements, in any driver. */
public final class StatementProbe {
  static final List<String> EXECUTIONS =
      List.of(
          "execute",
          "executeQuery",
          "executeUpdate",
          "executeLargeUpdate",
          "executeBatch",
          "executeLargeBatch");

  private static final String TEXT = "(Ljava/lang/String;";

  private final Connections connections;
  private final StatementRun runs;

  public StatementProbe(Connections connections, StatementRun runs) {
    this.connections = connections;
    this.runs = runs;
  }

  public void declare(Hooks hooks) {
    Creation creates = new Creation();
    hooks.addFrequent(inDrivers("createStatement(").passing(STATE), creates, false);
    hooks.addFrequent(
        inDrivers("prepareStatement" + TEXT, "prepareCall" + TEXT)
            .passing(STATE, argument(0, String.class)),
        creates,
        false);
    hooks.addFrequent(
        inDrivers("execute()", "executeQuery()", "executeUpdate()", "executeLargeUpdate()")
            .passing(STATE),
        runs,
        false);
    hooks.addFrequent(
        inDrivers(
                "execute" + TEXT,
                "executeQuery" + TEXT,
                "executeUpdate" + TEXT,
                "executeLargeUpdate" + TEXT)
            .passing(STATE, argument(0, String.class)),
        runs,
        false);
    hooks.add(
        inDrivers("addBatch" + TEXT).passing(STATE, argument(0, String.class)), this::changeBatch);
    hooks.add(
        inDrivers("clearBatch()").passing(STATE),
        (thread, statement, none) -> changeBatch(thread, statement, null));
    hooks.add(
        inDrivers("executeBatch()", "executeLargeBatch()").passing(STATE), this::executeBatch);
    hooks.add(
        inDrivers("setQueryTimeout(I)").passing(STATE, argument(0, Integer.class)),
        this::setQueryTimeout);
    hooks.add(inDrivers("cancel()"), this::cancel);
  }

  private final class Creation extends DriverHook {
    @Override
    protected Hook.@Nullable Exit enter(
        ThreadContext thread, @Nullable Object connection, @Nullable Object text) {
      DriverCall call = DriverCall.admit(thread, connections.of(thread, connection));
      return call == null
          ? null
          : call.beginToPrepare(this, call.physical.sqlOf((String) text, Sql.UNSEEN));
    }

    @Override
    protected void ended(DriverCall call, @Nullable Object statement, @Nullable Throwable failure) {
      if (statement != null) {
        connections.note(call.physical, statement, call.prepared());
      }
    }
  }

  private Hook.@Nullable Exit changeBatch(
      ThreadContext thread, @Nullable Object statement, @Nullable String text) {
    JdbcState note = noteOutsideDriver(thread, statement);
    if (note != null && text != null) {
      note.addToBatch(note.physical.sqlOf(text, Sql.UNSEEN));
    } else if (note != null) {
      Sql unused = note.takeBatch();
    }
    return null;
  }

  private Hook.@Nullable Exit executeBatch(
      ThreadContext thread, @Nullable Object statement, @Nullable Object none) {
    JdbcState note = noteOutsideDriver(thread, statement);
    return note == null ? null : runs.begin(thread, note.physical, note, note.takeBatch());
  }

  private Hook.@Nullable Exit setQueryTimeout(
      ThreadContext thread, @Nullable Object statement, @Nullable Integer seconds) {
    JdbcState note = noteOutsideDriver(thread, statement);
    if (note != null && seconds != null) {
      note.setTimeout(seconds);
    }
    return null;
  }

  private Hook.@Nullable Exit cancel(
      ThreadContext thread, @Nullable Object statement, @Nullable Object none) {
    RunningStatement running =
        statement instanceof Statement ? connections.executionOf(statement) : null;
    if (running != null) {
      running.cancelRequested();
    }
    return null;
  }

  /** A driver's calls of its own statements are not even looked up. */
  private @Nullable JdbcState noteOutsideDriver(ThreadContext thread, @Nullable Object statement) {
    return thread.jdbc.isInProvenDriver() ? null : connections.noteOf(thread, statement);
  }
}
