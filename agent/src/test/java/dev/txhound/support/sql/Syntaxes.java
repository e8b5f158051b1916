package dev.txhound.support.sql;

import dev.txhound.instrument.integration.h2.H2Dialect;
import dev.txhound.instrument.integration.mysql.MySqlDialect;
import dev.txhound.instrument.integration.oracle.OracleDialect;
import dev.txhound.instrument.integration.postgres.PostgresDialect;
import dev.txhound.instrument.integration.sqlite.SqliteIntegration;
import dev.txhound.instrument.integration.sqlserver.SqlServerDialect;

/** Each syntax that a driver is given. */
public enum Syntaxes {
  POSTGRESQL(PostgresDialect.SYNTAX),
  H2(H2Dialect.SYNTAX),
  SQL_SERVER(SqlServerDialect.SYNTAX),
  ORACLE(OracleDialect.SYNTAX),
  MYSQL(MySqlDialect.SYNTAX),
  SQLITE(SqliteIntegration.SYNTAX),
  STRICT(Syntax.STRICT),
  STANDARD(Syntax.STANDARD),
  UNKNOWN(Syntax.UNKNOWN);

  @SuppressWarnings("ImmutableEnumChecker")
  public final Syntax syntax;

  Syntaxes(Syntax syntax) {
    this.syntax = syntax;
  }
}
