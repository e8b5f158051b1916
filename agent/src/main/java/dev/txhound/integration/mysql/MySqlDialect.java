package dev.txhound.integration.mysql;

import dev.txhound.probe.jdbc.connection.Dialect;
import dev.txhound.reflect.FieldPath;
import dev.txhound.sql.Effect;
import dev.txhound.sql.Sql;
import dev.txhound.sql.Syntax;
import dev.txhound.track.Database;
import dev.txhound.zombie.UnsafeToStop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB's driver and Connector/J, which keep the status that the server sends when a statement
 * succeeds. An error carries none, and leaves theirs stale or guessed.
 */
public final class MySqlDialect extends Dialect {
  public static final String MARIADB_CONNECTION = "org.mariadb.jdbc.Connection";
  public static final String MYSQL_CONNECTION = "com.mysql.cj.jdbc.ConnectionImpl";
  public static final Dialect MARIADB =
      new MySqlDialect("client.context.serverStatus", KillQuery.MARIADB);
  public static final Dialect MYSQL =
      new MySqlDialect("session.protocol.serverSession.statusFlags", KillQuery.MYSQL);

  private static final int IN_TRANSACTION = 1;

  private final FieldPath status;
  private final KillQuery kill;

  private MySqlDialect(String pathToStatus, KillQuery kill) {
    super(Syntax.UNKNOWN);
    this.status = new FieldPath(pathToStatus);
    this.kill = kill;
  }

  @Override
  public boolean isOfOneDriver() {
    return true;
  }

  @Override
  public @Nullable String whyNotCancel(Object connection, Sql sql) {
    return unlessOneQuery(sql);
  }

  @Override
  public @Nullable Aftermath cancel(Object connection, @Nullable Statement statement)
      throws SQLException, ReflectiveOperationException, UnsafeToStop {
    kill.send(connection);
    return null;
  }

  /** Connector/J forgets its socket as it closes that. */
  @Override
  public boolean cancelsWithoutSocket() {
    return kill == KillQuery.MARIADB;
  }

  @Override
  public Database.Status status(Object connection, boolean believedOpen) {
    Object value = status.read(connection);
    if (!(value instanceof Integer)) {
      return Database.Status.UNKNOWN;
    }
    return ((Integer) value & IN_TRANSACTION) != 0 ? Database.Status.OPEN : Database.Status.IDLE;
  }

  /** A streamed result brings its status only with its last row. */
  @Override
  public boolean knowsStatusAfter(@Nullable Statement statement, boolean failed) {
    try {
      return !failed && (statement == null || statement.getFetchSize() == 0);
    } catch (SQLException closed) {
      return false;
    }
  }

  /** Bad syntax, or a table that does not exist. DDL has committed before it finds that out. */
  @Override
  public boolean neverRan(String sqlState, Sql sql) {
    return sqlState.equals("42000")
        || (sqlState.equals("42S02") && !sql.effects().contains(Effect.DDL));
  }

  /** Connector/J also gives class 08 for a rollback under auto-commit. */
  @Override
  public boolean closesWhenLost() {
    return true;
  }

  @Override
  public boolean commitsOnDdl(Connection connection, Object engine) {
    return true;
  }
}
