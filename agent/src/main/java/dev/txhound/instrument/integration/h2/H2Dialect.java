package dev.txhound.instrument.integration.h2;

import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import dev.txhound.watch.track.Database;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * H2, which commits on most DDL and many settings, but not on all. An embedded session shows when
 * it has: it drops its transaction object. Having one proves nothing, as preparing makes one too.
 */
@NullMarked
public final class H2Dialect extends Dialect {
  public static final Syntax SYNTAX =
      new Syntax(
          Syntax.Trait.QUOTED_NAMES,
          Syntax.Trait.STANDARD_ENDS,
          Syntax.Trait.PLAIN_BACKSLASH,
          Syntax.Trait.ARRAY_BRACKETS,
          Syntax.Trait.TEMPORARY_IS_DDL);

  static final Dialect DIALECT = new H2Dialect();

  private static final FieldReader SESSION = new FieldReader("session");
  private static final FieldReader TRANSACTION = new FieldReader("transaction");

  private static final FieldPath PAGE_STORE = new FieldPath("database.pageStore");
  private static final FieldReader COMMAND = new FieldReader("executingCommand");
  private static final FieldReader CANCELLED = new FieldReader("cancel");

  private H2Dialect() {
    super(SYNTAX, Ddl.COMMITS);
  }

  @Override
  public boolean isOfOneDriver() {
    return true;
  }

  @Override
  public Object engineOf(Connection connection) {
    return Objects.requireNonNullElse(SESSION.read(connection), connection);
  }

  @Override
  public Database.Status status(Object session, boolean believedOpen) {
    return believedOpen && TRANSACTION.read(session) == null && showsCommits(session)
        ? Database.Status.IDLE
        : Database.Status.UNKNOWN;
  }

  @Override
  public boolean showsOnlyCommits() {
    return true;
  }

  @Override
  public boolean commitsOnDdl(Connection connection, Object session) {
    return !showsCommits(session);
  }

  /** The page store of 1.x has no transaction objects at all. */
  private static boolean showsCommits(Object session) {
    return TRANSACTION.existsIn(session) && PAGE_STORE.read(session) == null;
  }

  @Override
  public @Nullable String whyNotCancel(Object session, Sql sql) {

    return session.getClass().getName().endsWith("SessionRemote")
        ? "on an H2 server, a late cancel would hit the next statement"
        : ifItBegins(sql);
  }

  /** A cancel is a flag on the command, which H2 caches and runs again. */
  @Override
  public @Nullable Aftermath cancel(Object session, @Nullable Statement statement)
      throws ReflectiveOperationException {
    Object command = COMMAND.read(statement);

    if (command == null || !CANCELLED.existsIn(command)) {
      return null;
    }
    CANCELLED.write(command, true);
    return () -> CANCELLED.write(command, false);
  }

  @Override
  public boolean sharesQueryTimeout() {
    return true;
  }
}
