package dev.txhound.probe.jdbc;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.THIS;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Rules;
import dev.txhound.probe.jdbc.call.StatementRun;
import dev.txhound.probe.jdbc.connection.Connections;
import dev.txhound.probe.jdbc.connection.Dialect;
import dev.txhound.probe.jdbc.connection.PhysicalConnection;
import dev.txhound.probe.jdbc.connection.RunningStatement;
import dev.txhound.reflect.FieldPath;
import dev.txhound.reflect.FieldReader;
import dev.txhound.reflect.Getters;
import dev.txhound.sql.Sql;
import dev.txhound.sql.Syntax;
import dev.txhound.track.Database;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** pgjdbc, which keeps the transaction status that the server sends with every answer. */
public final class PostgresProbe extends Dialect {
  public static final String CONNECTION = "org.postgresql.jdbc.PgConnection";
  public static final Dialect DIALECT = new PostgresProbe();

  private static final String EXECUTOR = "org.postgresql.core.v3.QueryExecutorImpl";
  private static final FieldReader QUERY_EXECUTOR = new FieldReader("queryExecutor");
  private static final FieldReader TRANSACTION_STATE = new FieldReader("transactionState");

  private static final FieldPath BACKEND_PID = new FieldPath("cancelPid");

  private PostgresProbe() {
    super(Syntax.POSTGRESQL);
  }

  /** COPY, large objects, cursor fetches and XA reach the server past every JDBC statement. */
  static void declare(Hooks hooks, Connections connections, Rules rules) {
    Hook runs =
        (thread, connectionOrExecutor, text) -> {
          PhysicalConnection physical = connections.of(thread, connectionOrExecutor);
          Sql sql = text instanceof String ? Sql.of((String) text, Syntax.POSTGRESQL) : Sql.UNSEEN;
          return StatementRun.enter(rules, thread, physical, null, sql);
        };
    hooks.add(in(EXECUTOR, "startCopy(").passing(THIS, argument(0)), runs);
    hooks.add(in(EXECUTOR, "fastpathCall(", "fetch("), runs);
    hooks.add(in(CONNECTION, "execSQLUpdate(").passing(THIS, argument(0)), runs);
    hooks.add(
        in(CONNECTION, "cancelQuery("),
        (thread, connection, none) -> {
          PhysicalConnection physical = connections.known(thread, connection);
          RunningStatement running = physical == null ? null : physical.running;
          if (running != null) {
            running.cancelRequested();
          }
          return null;
        });
  }

  @Override
  public Object engineOf(Connection connection) {
    return Objects.requireNonNullElse(QUERY_EXECUTOR.read(connection), connection);
  }

  @Override
  public Database.Status status(Object executor, boolean believedOpen) {
    Object state = TRANSACTION_STATE.read(executor);
    switch (state instanceof Enum ? ((Enum<?>) state).name() : "") {
      case "IDLE":
        return Database.Status.IDLE;
      case "OPEN":
        return Database.Status.OPEN;
      case "FAILED":
        return Database.Status.FAILED;
      default:
        return Database.Status.UNKNOWN;
    }
  }

  /** A cancel carries the session's secret key, so no other server takes it. */
  @Override
  public @Nullable String whyNotCancel(Object executor, Sql sql) {
    return ifItBegins(sql);
  }

  /** Unlike {@code Statement.cancel}, this also stops a cursor's fetch. */
  @Override
  public @Nullable Aftermath cancel(Object executor, @Nullable Statement statement)
      throws ReflectiveOperationException {
    Getters.get(executor, "sendQueryCancel");
    return null;
  }

  @Override
  public boolean cancelsWithoutSocket() {
    return true;
  }

  /** Class 08 also comes from a foreign server that cannot be reached. */
  @Override
  public boolean closesWhenLost() {
    return true;
  }

  @Override
  public boolean commitsOnDdl(Connection connection, Object executor) {
    return false;
  }

  @Override
  public int backendPid(@Nullable Object executor) {
    return (int) Math.max(0, BACKEND_PID.number(executor));
  }
}
