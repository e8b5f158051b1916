package dev.txhound.probe.jdbc;

import dev.txhound.rules.Cancellations;
import dev.txhound.sql.Syntax;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A statement that is running, and what might stop it. */
final class Execution {
  /** Those of PostgreSQL and H2, the SQL standard, MySQL, Derby and HSQLDB. */
  private static final Set<String> CANCELLED_STATES =
      Set.of("57014", "HY008", "70100", "XCL52", "40502");

  /** Drivers time their queries by clocks that are coarser than this one. */
  private static final long TIMER_SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private static final long NEVER = 0;

  private final Physical physical;
  private final @Nullable StatementNote statement;
  private final long startNanos = System.nanoTime();
  private volatile long cancelledAfterNanos;

  Execution(Physical physical, @Nullable StatementNote statement) {
    this.physical = physical;
    this.statement = statement;
  }

  boolean isOf(@Nullable Object candidate) {
    return statement != null && statement.get() == candidate;
  }

  long elapsedNanos() {
    return System.nanoTime() - startNanos;
  }

  void cancelRequested() {
    if (cancelledAfterNanos == NEVER) {
      cancelledAfterNanos = Math.max(1, elapsedNanos());
    }
  }

  /** Null if the statement failed by itself. One SQL state covers all three reasons. */
  Cancellations.@Nullable Reason stoppedBy(Throwable failure) {
    String state = Failures.sqlState(failure);
    boolean requested = cancelledAfterNanos != NEVER;
    int timeoutSeconds =
        physical.dialect.sharesQueryTimeout()
            ? physical.queryTimeoutSeconds
            : statement == null ? 0 : statement.timeoutSeconds;
    // pgjdbc's timer cancels just as an application would, so only the time tells them apart.
    boolean timedOut =
        timeoutSeconds > 0
            && (requested ? cancelledAfterNanos : elapsedNanos())
                >= TimeUnit.SECONDS.toNanos(timeoutSeconds) - TIMER_SLACK_NANOS;
    boolean stopped =
        CANCELLED_STATES.contains(state)
            || (physical.dialect.syntax == Syntax.UNKNOWN
                && failure instanceof SQLException
                && (requested || timedOut)
                && !Failures.isOwnFault(state));
    if (!stopped) {
      return null;
    }
    if (timedOut) {
      return Cancellations.Reason.QUERY_TIMEOUT;
    }
    return requested ? Cancellations.Reason.APPLICATION : Cancellations.Reason.SERVER;
  }
}
