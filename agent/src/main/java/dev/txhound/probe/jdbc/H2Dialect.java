package dev.txhound.probe.jdbc;

import dev.txhound.probe.FieldReader;
import dev.txhound.sql.Syntax;
import dev.txhound.track.Database;
import java.sql.Connection;
import java.util.Objects;

/**
 * H2, which commits on most DDL and many settings, but not on all. An embedded session shows when
 * it has: it drops its transaction object. Having one proves nothing, as preparing makes one too.
 */
final class H2Dialect extends Dialect {
  static final String CONNECTION = "org.h2.jdbc.JdbcConnection";
  static final Dialect DIALECT = new H2Dialect();

  private static final FieldReader SESSION = new FieldReader("session");
  private static final FieldReader TRANSACTION = new FieldReader("transaction");

  private H2Dialect() {
    super(Syntax.H2);
  }

  @Override
  Object engineOf(Connection connection) {
    return Objects.requireNonNullElse(SESSION.read(connection), connection);
  }

  @Override
  Database.Status status(Object session, boolean believedOpen) {
    return believedOpen && TRANSACTION.read(session) == null && TRANSACTION.existsIn(session)
        ? Database.Status.IDLE
        : Database.Status.UNKNOWN;
  }

  @Override
  boolean commitsOnDdl(Connection connection, Object session) {
    return !TRANSACTION.existsIn(session);
  }

  @Override
  boolean sharesQueryTimeout() {
    return true;
  }
}
