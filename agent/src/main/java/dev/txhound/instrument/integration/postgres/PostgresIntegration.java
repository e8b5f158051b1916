package dev.txhound.instrument.integration.postgres;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.jdbc.call.StatementRun;
import dev.txhound.instrument.probe.jdbc.call.StreamProbe;
import dev.txhound.instrument.probe.jdbc.connection.Connections;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.instrument.probe.jdbc.connection.RunningStatement;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Sql;
import org.jspecify.annotations.NullMarked;

/** pgjdbc, PostgreSQL's driver. */
@NullMarked
public final class PostgresIntegration implements Integration {
  private static final String CONNECTION = "org.postgresql.jdbc.PgConnection";
  private static final String EXECUTOR = "org.postgresql.core.v3.QueryExecutorImpl";

  @Override
  public void fits(Fit fit) {
    fit.range("pgjdbc", "org.postgresql:postgresql").at("42.3.5", "42.7.15");
    fit.reads(CONNECTION, "queryExecutor");
    fit.reads(
        EXECUTOR,
        "transactionState.IDLE",
        "transactionState.OPEN",
        "transactionState.FAILED",
        "cancelPid",
        "sendQueryCancel()");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
  }

  @Override
  public void install(Probes probes) {
    Connections connections = probes.jdbc().connections;
    StatementRun statements = probes.jdbc().statements;
    connections.speaks(CONNECTION, PostgresDialect.DIALECT);
    // COPY, large objects, cursor fetches and XA reach the server past every JDBC statement.
    Hook<Object, String> runs =
        (thread, connectionOrExecutor, text) -> {
          PhysicalConnection physical = connections.of(thread, connectionOrExecutor);
          Sql sql = text == null ? Sql.UNSEEN : Sql.of(text, PostgresDialect.SYNTAX);
          return statements.begin(thread, physical, null, sql);
        };
    probes.hooks.add(
        in(EXECUTOR, "startCopy(").passing(Operand.THIS, argument(0, String.class)), runs);
    probes.hooks.add(
        in(EXECUTOR, "fastpathCall(", "fetch("),
        (thread, executor, none) -> runs.enter(thread, executor, null));
    probes.hooks.add(
        in(CONNECTION, "execSQLUpdate(Ljava/lang/String;")
            .passing(Operand.THIS, argument(0, String.class)),
        runs);
    probes.hooks.add(
        in("org.postgresql.copy.CopyManager", "copyIn(Ljava/lang/String;Ljava/io/")
            .passing(argument(1)),
        (thread, stream, none) ->
            Hook.both(
                (result, failure) -> thread.work().forgetStreams(),
                StreamProbe.give(thread, stream)));
    probes.hooks.add(
        in(CONNECTION, "cancelQuery("),
        (thread, connection, none) -> {
          PhysicalConnection physical = connections.known(thread, connection);
          RunningStatement running = physical == null ? null : physical.running();
          if (running != null) {
            running.cancelRequested();
          }
          return null;
        });
  }
}
