package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Result;
import org.jspecify.annotations.Nullable;

/** A call that is no statement, but may reach the database and may end the transaction. */
public abstract class RoundTrip extends DriverCall {
  private final boolean timed;
  private final long startNanos;

  public RoundTrip(ThreadContext thread, PhysicalConnection physical) {
    super(thread, physical);
    timed = physical.session.transaction() != null;
    startNanos = timed ? physical.session.enteredDriver() : 0;
  }

  @Override
  protected final void ended(@Nullable Object result, @Nullable Throwable failure) {
    if (timed) {
      physical.session.leftDriver(startNanos);
    }
    physical.statusKnown &= physical.dialect.knowsStatusAfter(null, failure != null);
    went(Failures.resultOf(physical, Sql.UNSEEN, failure));
  }

  protected abstract void went(Result result);
}
