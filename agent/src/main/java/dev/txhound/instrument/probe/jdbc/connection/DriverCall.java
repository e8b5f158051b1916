package dev.txhound.instrument.probe.jdbc.connection;

import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.GuardedExit;
import dev.txhound.instrument.probe.JdbcContext;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.YoungObjects;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Result;
import org.jspecify.annotations.Nullable;

/**
 * A call into a driver. Only the outermost call on a connection counts, and all I/O inside it is
 * the driver's own. A thread uses one of these for many calls in a row: see {@link YoungObjects}.
 */
public final class DriverCall extends GuardedExit {
  public final PhysicalConnection physical;
  private @Nullable DriverHook hook;
  private Sql sql = Sql.UNSEEN;
  private int uses;

  private boolean flag;
  private boolean isTimed;
  private long startNanos;
  private @Nullable RunningStatement execution;

  private DriverCall(ThreadContext thread, PhysicalConnection physical) {
    super(thread);
    this.physical = physical;
  }

  /** Null unless a call that is about to begin on it counts. The thread has then used it. */
  public static @Nullable DriverCall admit(
      ThreadContext thread, @Nullable PhysicalConnection physical) {
    if (physical == null) {
      return null;
    }
    JdbcContext jdbc = thread.jdbc;
    DriverCall call = jdbc.lastCall();
    if (jdbc.isInDriver() && call != null) {
      PhysicalConnection outer = call.physical;
      if (!outer.mayWrap(physical)) {
        return null;
      }
      outer.isWrapper = true;
      outer.stopRunning(true);
      outer.session.discard();
    }
    if (call == null
        || call.physical != physical
        || call.hook != null
        || ++call.uses == YoungObjects.WRITES_PER_COPY) {
      call = new DriverCall(thread, physical);
      jdbc.calls(call);
    }
    if (jdbc.isEnlisting()) {
      physical.session.leaseState.enlist(thread.work());
    } else if (jdbc.isInPool()) {
      physical.session.leaseState.usedByPool();
    }
    physical.session.usedBy(thread.work());
    return call;
  }

  /**
   * This and the next three are the last step of a hook, so that nothing stays set if that fails.
   */
  public DriverCall begin(DriverHook by) {
    hook = by;

    thread.jdbc.setInDriver(true);

    return this;
  }

  /** For a call that makes a statement. */
  public DriverCall beginToPrepare(DriverHook by, Sql text) {
    sql = text;
    return begin(by);
  }

  public DriverCall beginToRun(DriverHook by, @Nullable JdbcState statement, Sql text) {
    execution =
        new RunningStatement(thread, physical, statement, text, physical.session.enteredDriver());
    physical.startRunning(execution);
    return begin(by);
  }

  /** For a call that is no statement, but may reach the database and may end the transaction. */
  public DriverCall beginRoundTrip(DriverHook by, boolean argument) {
    flag = argument;
    isTimed = physical.session.transaction() != null;
    startNanos = isTimed ? physical.session.enteredDriver() : 0;
    return begin(by);
  }

  /** Books its time, and says how it went. */
  public Result endRoundTrip(@Nullable Throwable failure) {
    if (isTimed) {
      physical.session.leftDriver(startNanos);
    }
    physical.statusKnown &= physical.dialect.knowsStatusAfter(null, failure != null);
    return Failures.resultOf(physical, Sql.UNSEEN, failure);
  }

  /** The round trip's argument. */
  public boolean flag() {
    return flag;
  }

  public Sql prepared() {
    return sql;
  }

  public RunningStatement execution() {
    return requireNonNull(execution);
  }

  public Holder work() {
    return thread.work();
  }

  @Override
  public void leave(@Nullable Object result, @Nullable Throwable failure) throws Exception {
    thread.jdbc.setInDriver(false);

    DriverHook by = hook;
    try {
      if (by != null && !physical.isWrapper) {
        by.ended(this, result, failure);
      }
    } finally {
      hook = null;
      execution = null;
    }
  }
}
