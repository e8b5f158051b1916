package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.instrument.probe.Guard;
import dev.txhound.instrument.probe.ThreadContext;
import org.jspecify.annotations.Nullable;

/** The hook of one kind of {@link DriverCall}. */
public abstract class DriverHook extends Guard {
  @Override
  protected boolean passes(ThreadContext thread, @Nullable Object subject) {
    return thread.jdbc.isInProvenDriver();
  }

  /** Not called for a connection that has turned out to be a wrapper. */
  protected abstract void ended(
      DriverCall call, @Nullable Object result, @Nullable Throwable failure) throws Exception;
}
