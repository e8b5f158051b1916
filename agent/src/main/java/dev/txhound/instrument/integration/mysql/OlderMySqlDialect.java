package dev.txhound.instrument.integration.mysql;

import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.zombie.UnsafeToStop;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Connector/J 5 and MariaDB's driver 2, whose transactions are followed by their text. */
final class OlderMySqlDialect extends Dialect {
  private final KillQuery kill;

  OlderMySqlDialect(KillQuery kill) {
    super(MySqlDialect.SYNTAX, Ddl.COMMITS);
    this.kill = kill;
  }

  @Override
  public boolean rolledBack(String sqlState, int vendorCode) {
    return MySqlDialect.MYSQL.rolledBack(sqlState, vendorCode);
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
}
