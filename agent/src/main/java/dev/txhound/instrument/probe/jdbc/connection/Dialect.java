package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.sql.Effect;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import dev.txhound.watch.track.Database;
import dev.txhound.watch.zombie.UnsafeToStop;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What is known about a driver beyond JDBC. The defaults hold for any driver. */
public class Dialect {
  /** What a cancel leaves to be done, on the statement's thread, once both are over. */
  @FunctionalInterface
  public interface Aftermath {
    void run() throws ReflectiveOperationException;
  }

  /** What DDL does to the transaction that is open. */
  public enum Ddl {
    COMMITS,
    JOINS,
    /** The driver is asked, once. Some answer with a round trip. */
    UNKNOWN
  }

  static final Dialect UNKNOWN = new Dialect(Syntax.UNKNOWN, Ddl.UNKNOWN);

  public final Syntax syntax;
  private final Ddl ddl;

  public Dialect(Syntax syntax, Ddl ddl) {
    this.syntax = syntax;
    this.ddl = ddl;
  }

  /** If not, the connection may as well be a wrapper that comes with a driver. */
  public boolean isOfOneDriver() {
    return false;
  }

  /** The object that stands for the database session. Several connections may share one. */
  public Object engineOf(Connection connection) {
    return connection;
  }

  /** Where one engine switches between several connections, the one that it uses now. */
  public @Nullable Connection activeIn(Object engine) {
    return null;
  }

  /** Must be local, and take no lock. May skip a look that could only confirm the belief. */
  public Database.Status status(Object engine, boolean believedOpen) {
    return Database.Status.UNKNOWN;
  }

  /** Whether {@link #status} can be trusted from this statement to the next. */
  public boolean knowsStatusAfter(@Nullable Object statement, boolean failed) {
    return true;
  }

  /** Whether a statement that failed like this cannot have begun or ended a transaction. */
  public boolean neverRan(String sqlState, int vendorCode, Sql sql) {
    return false;
  }

  /**
   * Whether a statement that failed like this was cancelled. These are the SQL standard's and
   * ODBC's.
   */
  public boolean isCancel(String sqlState) {
    return sqlState.equals("57014") || sqlState.equals("HY008") || sqlState.equals("70100");
  }

  /** Whether the database rolled the whole transaction back, as after a deadlock. */
  public boolean rolledBack(String sqlState, int vendorCode) {
    return sqlState.equals("40000") || sqlState.equals("40001") || sqlState.equals("40002");
  }

  /**
   * Whether {@code isClosed} is the judge of a lost connection, rather than SQL states of class 08.
   */
  public boolean closesWhenLost() {
    return false;
  }

  public boolean commitsOnDdl(Connection connection, Object engine) throws SQLException {
    if (ddl != Ddl.UNKNOWN) {
      return ddl == Ddl.COMMITS;
    }
    DatabaseMetaData metaData = connection.getMetaData();
    return metaData != null && metaData.dataDefinitionCausesTransactionCommit();
  }

  /**
   * Why a cancel might hit another statement or spoil the connection; null if it is known not to.
   */
  public @Nullable String whyNotCancel(Object engine, Sql sql) {
    return "it is not known what else a cancel by this driver would hit";
  }

  /**
   * A procedure that is cut short leaves its transaction open, its locks held and its settings
   * made.
   */
  public static @Nullable String unlessOneQuery(Sql sql) {
    return sql.isOneQuery() ? null : "a procedure or a script would be left half done";
  }

  /** Nobody knows to roll back the transaction that a failed text has begun. */
  public static @Nullable String ifItBegins(Sql sql) {
    return sql.effects().contains(Effect.BEGIN)
        ? "it would leave open the transaction that it began"
        : null;
  }

  /**
   * Cancels what is running. Returns once the database has been told, with anything that is left to
   * do.
   */
  public @Nullable Aftermath cancel(Object engine, @Nullable Statement statement)
      throws SQLException, ReflectiveOperationException, UnsafeToStop {
    if (statement != null) {
      statement.cancel();
    }
    return null;
  }

  /** Whether a cancel that is given no statement works, even after a close. */
  public boolean cancelsWithoutSocket() {
    return false;
  }

  /** Zero if the driver does not know it. */
  public int backendPid(@Nullable Object engine) {
    return 0;
  }

  /** Whether one statement's query timeout holds for all the others of its connection. */
  public boolean sharesQueryTimeout() {
    return false;
  }

  /** See {@link Database#showsOnlyCommits}. */
  public boolean showsOnlyCommits() {
    return false;
  }
}
