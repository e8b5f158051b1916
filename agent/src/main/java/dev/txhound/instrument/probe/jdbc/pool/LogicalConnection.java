package dev.txhound.instrument.probe.jdbc.pool;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.jdbc.connection.PhysicalConnection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A connection that borrows others, its parts, and keeps them until it is closed. While it lies in
 * a pool itself, no work holds them.
 */
public final class LogicalConnection {
  private final List<PhysicalConnection> parts = new CopyOnWriteArrayList<>();

  public void add(PhysicalConnection part) {
    forgetReturnedParts();
    parts.add(part);
    part.session.leaseState.becomePartOf(this);
  }

  public void lend(ThreadContext thread) {
    for (PhysicalConnection part : parts) {
      thread.jdbc.borrow().lend(part, part.pool);
      part.session.leaseState.becomePartOf(this);
    }
  }

  /** See {@link PoolProbe#giveBack}. */
  public Hook.@Nullable Exit giveBack(PoolProbe pools) {
    forgetReturnedParts();
    Hook.Exit exit = null;
    for (PhysicalConnection part : parts) {
      exit = Hook.both(exit, pools.giveBack(part));
    }
    return exit;
  }

  private void forgetReturnedParts() {
    parts.removeIf(part -> !part.session.leaseState.isPartOf(this));
  }
}
