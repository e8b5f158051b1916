package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.RunningTask;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.zombie.Cancellations;
import dev.txhound.watch.zombie.RunningOperation;
import dev.txhound.watch.zombie.UnsafeToStop;
import dev.txhound.watch.zombie.Zombies;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A statement that is running, and what might stop it. */
public final class RunningStatement extends RunningOperation {

  /** Drivers time their queries by clocks that are coarser than this one. */
  private static final long TIMER_SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private static final long NEVER = 0;
  private static final String CONNECTION_FAILURE = "08006";

  private final PhysicalConnection physical;
  private final @Nullable JdbcState statement;
  private final Sql sql;

  /** Code that cleans up after an interrupt may run statements with the flag still set. */
  private final boolean interruptedBefore;

  /** What the driver leaves to be done after a cancel of the agent's. */
  private volatile Dialect.@Nullable Aftermath aftermath;

  public volatile boolean closedUnder;
  private volatile long cancelledAfterNanos;

  /** The future of its task, unless that was complete when it began. */
  private final @Nullable Future<?> future;

  public RunningStatement(
      ThreadContext context,
      PhysicalConnection physical,
      @Nullable JdbcState statement,
      Sql sql,
      long startNanos) {
    super(context.work(), startNanos);
    this.future = RunningTask.unlessDone(context.work().result());
    this.physical = physical;
    this.statement = statement;
    this.sql = sql;
    this.interruptedBefore = thread.isInterrupted();
  }

  @Override
  protected Rule rule() {
    return Rule.ZOMBIE_QUERY;
  }

  @Override
  protected boolean isRunning() {
    return physical.running() == this;
  }

  @Override
  public Sql sql() {
    return sql;
  }

  @Override
  protected @Nullable Hold hold() {
    Hold transaction = physical.session.transaction();
    return transaction != null ? transaction : physical.session.leaseState.lease();
  }

  @Override
  protected boolean isInterrupted() {
    return !interruptedBefore && thread.isInterrupted();
  }

  @Override
  protected Demand demand() {
    return future == null ? Demand.WANTED : RunningTask.demandFor(future);
  }

  @Override
  protected @Nullable String whyNotStop() {
    return physical.whyNotCancel(sql);
  }

  @Override
  protected void stop(Cancellations.Reason reason)
      throws SQLException, ReflectiveOperationException, UnsafeToStop {
    long before = cancelledAfterNanos;
    cancelRequested();
    try {
      Dialect.Aftermath left = physical.cancel((Statement) statement());
      if (left != null) {
        aftermath = left;
      }
    } catch (UnsafeToStop notSent) {
      cancelledAfterNanos = before;
      throw notSent;
    }
  }

  /**
   * Called once it is no longer the connection's running statement.
   *
   * @return who stopped it; null if it ended by itself
   */
  public Cancellations.@Nullable Reason finish(Zombies zombies, @Nullable Throwable failure)
      throws IOException, SQLException, ReflectiveOperationException, Hook.Instead {
    if (!zombies.finished(this)) {
      // The cancel may still arrive, so nothing else may run here. The exception tells the pool.
      physical.sever();
      throw new Hook.Instead(
          new SQLException(
              "txhound closed this connection: a cancel for it got no answer",
              CONNECTION_FAILURE,
              failure));
    }
    Dialect.Aftermath left = aftermath;
    if (left != null) {
      left.run();
    }
    if (failure == null) {
      return null;
    }
    Cancellations.Reason reason = stoppedBy(failure);
    if (reason == Cancellations.Reason.APPLICATION && stoppedFor() != null) {
      cleanUpBegins();
      return stoppedFor();
    }
    String dropped = reason == null ? whyDropped(failure) : null;
    if (dropped != null) {
      zombies.dropped(this, dropped, physical.cancelWithoutSocket());
    }
    return reason;
  }

  private @Nullable String whyDropped(Throwable failure) {
    if (closedUnder) {
      return "its connection was closed under it";
    }
    if (Failures.isCausedBy(failure, SocketTimeoutException.class)) {
      return "the driver gave up on the socket";
    }
    // An interrupt closes the socket that a virtual thread is reading.
    return isInterrupted() && Failures.isCausedBy(failure, IOException.class)
        ? "its thread was interrupted"
        : null;
  }

  /** The driver's own object, if it runs through one. */
  public @Nullable Object statement() {
    return statement == null ? null : statement.owner();
  }

  boolean isOf(@Nullable Object candidate) {
    return statement != null && statement.owner() == candidate;
  }

  private long elapsedNanos() {
    return System.nanoTime() - startNanos;
  }

  public void cancelRequested() {
    if (cancelledAfterNanos == NEVER) {
      cancelledAfterNanos = Math.max(1, elapsedNanos());
    }
  }

  /** Null if the statement failed by itself. One SQL state covers all three reasons. */
  private Cancellations.@Nullable Reason stoppedBy(Throwable failure) {
    String state = Failures.sqlState(failure);
    boolean requested = cancelledAfterNanos != NEVER;
    int timeoutSeconds =
        physical.dialect.sharesQueryTimeout()
            ? physical.queryTimeoutSeconds
            : statement == null ? 0 : statement.timeoutSeconds;
    // A driver's timer may cancel just as an application would, so only the time tells them apart.
    boolean timedOut =
        timeoutSeconds > 0
            && (requested ? cancelledAfterNanos : elapsedNanos())
                >= TimeUnit.SECONDS.toNanos(timeoutSeconds) - TIMER_SLACK_NANOS;
    boolean stopped =
        physical.dialect.isCancel(state)
            || (!physical.dialect.syntax.isKnown()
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
