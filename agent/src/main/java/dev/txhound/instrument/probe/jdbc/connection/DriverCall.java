package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.instrument.probe.GuardedExit;
import dev.txhound.instrument.probe.ThreadContext;
import org.jspecify.annotations.Nullable;

/**
 * A call into a driver. Only the outermost call on a connection counts, and all I/O inside it is
 * the driver's own.
 */
public abstract class DriverCall extends GuardedExit {
  public final PhysicalConnection physical;
  private boolean wasExcused;

  public DriverCall(ThreadContext thread, PhysicalConnection physical) {
    super(thread);
    this.physical = physical;
  }

  /** The connection, if a call that is about to begin on it counts. The thread has then used it. */
  public static @Nullable PhysicalConnection admit(
      ThreadContext thread, @Nullable PhysicalConnection physical) {
    if (physical == null) {
      return null;
    }
    PhysicalConnection outer = (PhysicalConnection) thread.jdbc.recent;
    if (thread.jdbc.inDriver && outer != null) {
      if (!outer.mayWrap(physical)) {
        return null;
      }
      outer.isWrapper = true;
      outer.stopRunning(true);
      outer.session.discard();
    }
    if (outer != physical) {
      thread.jdbc.recent = physical;
    }
    if (thread.jdbc.enlisting) {
      physical.session.leaseState.enlist(thread.work);
    } else if (thread.jdbc.inPool) {
      physical.session.leaseState.usedByPool();
    }
    physical.session.usedBy(thread.work);
    return physical;
  }

  /** The last step of a hook, so that nothing stays set if the hook fails. */
  public final DriverCall begin() {
    wasExcused = thread.excused && !thread.jdbc.inDriver;
    thread.jdbc.inDriver = true;
    thread.excused = true;
    return this;
  }

  @Override
  public final void leave(@Nullable Object result, @Nullable Throwable failure) throws Exception {
    thread.jdbc.inDriver = false;
    thread.excused = wasExcused;
    if (!physical.isWrapper) {
      ended(result, failure);
    }
  }

  protected abstract void ended(@Nullable Object result, @Nullable Throwable failure)
      throws Exception;
}
