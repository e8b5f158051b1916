package dev.txhound.probe.jdbc;

import dev.txhound.sql.Sql;
import dev.txhound.sql.Syntax;
import dev.txhound.track.Database;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What is known about a driver beyond JDBC. This class itself is for any other driver. */
class Dialect {
  static final Dialect UNKNOWN = new Dialect(Syntax.UNKNOWN);

  final Syntax syntax;

  Dialect(Syntax syntax) {
    this.syntax = syntax;
  }

  /** The object that stands for the database session. Several connections may share one. */
  Object engineOf(Connection connection) {
    return connection;
  }

  /** Must be local, and take no lock. May skip a look that could only confirm the belief. */
  Database.Status status(Object engine, boolean believedOpen) {
    return Database.Status.UNKNOWN;
  }

  /** Whether {@link #status} can be trusted from this statement to the next. */
  boolean knowsStatusAfter(@Nullable Statement statement, boolean failed) {
    return true;
  }

  /** Whether a statement that failed like this cannot have begun or ended a transaction. */
  boolean neverRan(String sqlState, Sql sql) {
    return false;
  }

  /**
   * Whether {@code isClosed} is the judge of a lost connection, rather than SQL states of class 08.
   */
  boolean closesWhenLost() {
    return false;
  }

  boolean commitsOnDdl(Connection connection, Object engine) throws SQLException {
    DatabaseMetaData metaData = connection.getMetaData();
    return metaData != null && metaData.dataDefinitionCausesTransactionCommit();
  }

  /** Whether one statement's query timeout holds for all the others of its connection. */
  boolean sharesQueryTimeout() {
    return false;
  }
}
