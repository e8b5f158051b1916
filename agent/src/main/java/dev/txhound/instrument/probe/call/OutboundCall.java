package dev.txhound.instrument.probe.call;

import dev.txhound.support.config.Rule;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.zombie.RunningOperation;
import org.jspecify.annotations.Nullable;

/** A call that is under way. */
public abstract class OutboundCall extends RunningOperation {
  private final @Nullable Hold hold;
  private volatile boolean over;

  public OutboundCall(Holder holder) {
    super(holder);
    hold = holder.current();
  }

  void end() {
    over = true;
  }

  @Override
  protected boolean isRunning() throws ReflectiveOperationException {
    return !over;
  }

  @Override
  protected final Rule rule() {
    return Rule.ZOMBIE_CALL;
  }

  @Override
  protected final @Nullable Hold hold() {
    return hold;
  }
}
