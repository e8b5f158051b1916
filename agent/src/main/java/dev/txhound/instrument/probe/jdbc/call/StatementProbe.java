package dev.txhound.instrument.probe.jdbc.call;

import static dev.txhound.instrument.probe.jdbc.call.ConnectionProbe.inDrivers;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.Rules;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.DriverCall;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.connection.RunningStatement;
import dev.txhound.instrument.probe.jdbc.connection.StatementNote;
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
  private final Rules rules;

  public StatementProbe(Connections connections, Rules rules) {
    this.connections = connections;
    this.rules = rules;
  }

  public void declare(Hooks hooks) {
    Guard creates =
        new Guard() {
          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object connection, @Nullable Object text) {
            return create(thread, connection, (String) text);
          }
        };
    Guard executes =
        new Guard() {
          @Override
          protected Hook.@Nullable Exit enter(
              ThreadContext thread, @Nullable Object statement, @Nullable Object text) {
            return execute(thread, statement, (String) text);
          }
        };
    hooks.addFrequent(inDrivers("createStatement("), creates, false);
    hooks.addFrequent(
        inDrivers("prepareStatement" + TEXT, "prepareCall" + TEXT)
            .passing(THIS, argument(0, String.class)),
        creates,
        false);
    hooks.addFrequent(
        inDrivers("execute()", "executeQuery()", "executeUpdate()", "executeLargeUpdate()"),
        executes,
        false);
    hooks.addFrequent(
        inDrivers(
                "execute" + TEXT,
                "executeQuery" + TEXT,
                "executeUpdate" + TEXT,
                "executeLargeUpdate" + TEXT)
            .passing(THIS, argument(0, String.class)),
        executes,
        false);
    hooks.add(
        inDrivers("addBatch" + TEXT).passing(THIS, argument(0, String.class)), this::changeBatch);
    hooks.add(
        inDrivers("clearBatch()"),
        (thread, statement, none) -> changeBatch(thread, statement, null));
    hooks.add(inDrivers("executeBatch()", "executeLargeBatch()"), this::executeBatch);
    hooks.add(
        inDrivers("setQueryTimeout(I)").passing(THIS, argument(0, Integer.class)),
        this::setQueryTimeout);
    hooks.add(inDrivers("cancel()"), this::cancel);
  }

  private Hook.@Nullable Exit create(
      ThreadContext thread, @Nullable Object connection, @Nullable String text) {
    PhysicalConnection used = DriverCall.admit(thread, connections.of(thread, connection));
    if (used == null) {
      return null;
    }
    return new DriverCall(thread, used) {
      @Override
      protected void ended(@Nullable Object statement, @Nullable Throwable failure) {
        if (statement != null) {
          connections.note(physical, (Statement) statement, sql(physical, text, Sql.UNSEEN));
        }
      }
    }.begin();
  }

  private Hook.@Nullable Exit execute(
      ThreadContext thread, @Nullable Object statement, @Nullable String text) {
    StatementNote note = noteOutsideDriver(thread, statement);
    return note == null
        ? null
        : StatementRun.enter(
            rules, thread, note.physical, note, sql(note.physical, text, note.prepared));
  }

  private Hook.@Nullable Exit changeBatch(
      ThreadContext thread, @Nullable Object statement, @Nullable String text) {
    StatementNote note = noteOutsideDriver(thread, statement);
    if (note != null) {
      Sql added = text == null ? null : sql(note.physical, text, Sql.UNSEEN);
      note.batch = added == null || note.batch == null ? added : note.batch.followedBy(added);
    }
    return null;
  }

  private Hook.@Nullable Exit executeBatch(
      ThreadContext thread, @Nullable Object statement, @Nullable Object none) {
    StatementNote note = noteOutsideDriver(thread, statement);
    if (note == null) {
      return null;
    }
    Sql sql = note.batch == null ? note.prepared : note.batch;
    note.batch = null;
    return StatementRun.enter(rules, thread, note.physical, note, sql);
  }

  private Hook.@Nullable Exit setQueryTimeout(
      ThreadContext thread, @Nullable Object statement, @Nullable Integer seconds) {
    StatementNote note = noteOutsideDriver(thread, statement);
    if (note != null && seconds != null) {
      note.timeoutSeconds = seconds;
      note.physical.queryTimeoutSeconds = note.timeoutSeconds;
    }
    return null;
  }

  private Hook.@Nullable Exit cancel(
      ThreadContext thread, @Nullable Object statement, @Nullable Object none) {
    RunningStatement running =
        statement instanceof Statement ? connections.executionOf(thread, statement) : null;
    if (running != null) {
      running.cancelRequested();
    }
    return null;
  }

  /** A driver's calls of its own statements are not even looked up. */
  private @Nullable StatementNote noteOutsideDriver(
      ThreadContext thread, @Nullable Object statement) {
    PhysicalConnection recent = (PhysicalConnection) thread.jdbc.recent;
    return thread.jdbc.inDriver && recent != null && recent.provenDriver
        ? null
        : connections.noteOf(thread, statement);
  }

  private static Sql sql(PhysicalConnection physical, @Nullable String text, Sql otherwise) {
    return text == null ? otherwise : Sql.of(text, physical.dialect.syntax);
  }
}
