package dev.txhound.instrument.integration.postgres;

import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import dev.txhound.watch.track.Database;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** pgjdbc, which keeps the transaction status that the server sends with every answer. */
@NullMarked
public final class PostgresDialect extends Dialect {
  public static final Syntax SYNTAX =
      new Syntax(
          Syntax.Trait.QUOTED_NAMES,
          Syntax.Trait.STANDARD_ENDS,
          Syntax.Trait.NO_OTHER_QUOTES,
          Syntax.Trait.ESCAPE_STRINGS);

  static final Dialect DIALECT = new PostgresDialect();

  private static final FieldReader QUERY_EXECUTOR = new FieldReader("queryExecutor");
  private static final FieldReader TRANSACTION_STATE = new FieldReader("transactionState");

  private static final FieldPath BACKEND_PID = new FieldPath("cancelPid");

  private PostgresDialect() {
    super(SYNTAX, Ddl.JOINS);
  }

  @Override
  public boolean isOfOneDriver() {
    return true;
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
  public int backendPid(@Nullable Object executor) {
    return (int) Math.max(0, BACKEND_PID.number(executor));
  }
}
