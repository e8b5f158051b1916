package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Result;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a driver's exception by its SQL state, and never by its message. */
public final class Failures {

  private static final int MAX_CAUSES = 10;

  private Failures() {}

  static String sqlState(Throwable failure) {
    return failure instanceof SQLException
        ? Objects.toString(((SQLException) failure).getSQLState(), "")
        : "";
  }

  /** Bad data, a broken constraint, bad syntax or a lost connection: no cancel explains these. */
  static boolean isOwnFault(String state) {
    return state.startsWith("22")
        || state.startsWith("23")
        || state.startsWith("42")
        || state.startsWith("08");
  }

  /**
   * Bad data, a broken constraint, a deadlock or a busy lock: the database knew all of its names.
   */
  public static boolean wasUnderstood(Throwable failure) {
    return sqlState(failure).matches("(21|22|23|40|55).*|HYT00");
  }

  static boolean isCausedBy(Throwable failure, Class<? extends Throwable> type) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .anyMatch(type::isInstance);
  }

  public static Result resultOf(PhysicalConnection physical, Sql sql, @Nullable Throwable failure) {
    if (failure == null) {
      return Result.SUCCEEDED;
    }
    String state = sqlState(failure);
    int code = failure instanceof SQLException ? ((SQLException) failure).getErrorCode() : 0;
    if (physical.isClosed() || (state.startsWith("08") && !physical.dialect.closesWhenLost())) {
      return Result.CONNECTION_LOST;
    }
    if (physical.dialect.neverRan(state, code, sql)) {
      return Result.NEVER_RAN;
    }
    return physical.dialect.rolledBack(state, code) ? Result.ROLLED_BACK : Result.FAILED;
  }
}
