package dev.txhound.instrument.integration.mysql;

import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.sql.Effect;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import dev.txhound.watch.track.Database;
import dev.txhound.watch.zombie.UnsafeToStop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB's driver and Connector/J, which keep the status that the server sends when a statement
 * succeeds. An error carries none, and leaves theirs stale or guessed.
 */
public final class MySqlDialect extends Dialect {
  public static final String MARIADB_CONNECTION = "org.mariadb.jdbc.Connection";
  public static final String MYSQL_CONNECTION = "com.mysql.cj.jdbc.ConnectionImpl";
  static final String MARIADB_2_CONNECTION = "org.mariadb.jdbc.MariaDbConnection";
  static final String MYSQL_5_CONNECTION = "com.mysql.jdbc.ConnectionImpl";

  public static final Syntax SYNTAX =
      new Syntax(
          Set.of("ANALYZE", "CHECK", "FLUSH", "INSTALL", "LOCK", "OPTIMIZE", "REPAIR", "UNINSTALL"),
          Syntax.Trait.BEGIN_COMMITS);

  /** With several hosts, its client passes each command on to another. */
  public static final Dialect MARIADB =
      new MySqlDialect(
          KillQuery.MARIADB,
          new FieldPath("client.context.serverStatus"),
          new FieldPath("client.currentClient.context.serverStatus"));

  public static final Dialect MYSQL =
      new MySqlDialect(
          KillQuery.MYSQL, new FieldPath("session.protocol.serverSession.statusFlags"));

  private static final int IN_TRANSACTION = 1;
  private static final int LOCK_WAIT_TIMEOUT = 1205;
  private static final String LOST_IN_FAILOVER = "25S03";

  private final FieldPath[] statuses;
  private final KillQuery kill;

  private MySqlDialect(KillQuery kill, FieldPath... statuses) {
    super(SYNTAX, Ddl.COMMITS);
    this.statuses = statuses;
    this.kill = kill;
  }

  @Override
  public Object engineOf(Connection connection) {
    return MultiHost.switchOf(connection);
  }

  @Override
  public @Nullable Connection activeIn(Object engine) {
    return MultiHost.activeIn(engine);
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
  public @Nullable Aftermath cancel(Object engine, @Nullable Statement statement)
      throws SQLException, ReflectiveOperationException, UnsafeToStop {
    Connection connection = activeIn(engine);
    if (connection != null) {
      kill.send(connection);
    }
    return null;
  }

  /** Connector/J forgets its socket as it closes that. */
  @Override
  public boolean cancelsWithoutSocket() {
    return kill == KillQuery.MARIADB;
  }

  @Override
  public Database.Status status(Object engine, boolean believedOpen) {
    Connection connection = activeIn(engine);
    for (FieldPath status : statuses) {
      Object value = status.read(connection);
      if (value instanceof Integer) {
        return ((Integer) value & IN_TRANSACTION) != 0
            ? Database.Status.OPEN
            : Database.Status.IDLE;
      }
    }
    return Database.Status.UNKNOWN;
  }

  /** A lock wait timeout undoes one statement, though Connector/J gives it a deadlock's state. */
  @Override
  public boolean rolledBack(String sqlState, int vendorCode) {
    return sqlState.equals(LOST_IN_FAILOVER)
        || (vendorCode != LOCK_WAIT_TIMEOUT && super.rolledBack(sqlState, vendorCode));
  }

  /** A streamed result brings its status only with its last row. */
  @Override
  public boolean knowsStatusAfter(@Nullable Object statement, boolean failed) {
    try {
      return !failed && (statement == null || ((Statement) statement).getFetchSize() == 0);
    } catch (SQLException closed) {
      return false;
    }
  }

  /** Bad syntax, or a table that does not exist. DDL has committed before it finds that out. */
  @Override
  public boolean neverRan(String sqlState, int vendorCode, Sql sql) {
    return sqlState.equals("42000")
        || (sqlState.equals("42S02") && !sql.effects().contains(Effect.DDL));
  }

  /** Connector/J also gives class 08 for a rollback under auto-commit. */
  @Override
  public boolean closesWhenLost() {
    return true;
  }
}
