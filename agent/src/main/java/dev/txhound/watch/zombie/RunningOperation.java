package dev.txhound.watch.zombie;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A statement or an outbound call that is under way, and that might outlive its caller. */
public abstract class RunningOperation {
  /** Whether anybody wants the result of the task that runs it. */
  public enum Demand {
    WANTED,

    /**
     * Its future was cancelled, but asked to run on, or only those that depend on it have timed
     * out.
     */
    DOUBTFUL,
    GIVEN_UP
  }

  public final long startNanos;
  protected final Thread thread;
  protected final @Nullable RequestPart requestPart;

  /** What the watch remembers. Most are over before it has any. */
  volatile @Nullable Zombie zombie;

  protected RunningOperation(Holder holder) {
    this(holder, System.nanoTime());
  }

  protected RunningOperation(Holder holder, long startNanos) {
    this.startNanos = startNanos;
    this.thread = holder.thread();
    this.requestPart = holder.requestPart();
  }

  protected abstract Rule rule();

  /** Must read a volatile that the end sets before it calls {@link Zombies#finished}. */
  protected abstract boolean isRunning() throws ReflectiveOperationException;

  /** Null unless stopping it is known beforehand to be unsafe. */
  protected @Nullable String whyNotStop() {
    return null;
  }

  /** Stops it, if it is still running. Called on one of the agent's threads. */
  protected abstract void stop(Cancellations.Reason reason) throws Exception;

  protected abstract @Nullable Hold hold();

  /** Null unless the agent has tried to stop it. */
  public final Cancellations.@Nullable Reason stoppedFor() {
    Zombie known = zombie;
    return known == null ? null : known.stoppedFor;
  }

  /** It has been stopped, so what its request does next is clean-up. */
  protected final void cleanUpBegins() {
    if (requestPart != null) {
      requestPart.request.stoppedNanos = System.nanoTime();
    }
  }

  /** Null for a call. */
  protected @Nullable Sql sql() {
    return null;
  }

  /** Null for a statement. */
  protected @Nullable Target target() throws IOException, ReflectiveOperationException {
    return null;
  }

  protected StackTraceElement[] stack() {
    return thread.getStackTrace();
  }

  /** Whether its request's answer is waiting for it. */
  protected boolean isAwaited() {
    return requestPart != null && requestPart.isAwaited();
  }

  protected boolean isInterrupted() {
    return false;
  }

  protected Demand demand() {
    return Demand.WANTED;
  }

  /** For how long a call has heard nothing. */
  protected long silentNanos(long nowNanos) throws ReflectiveOperationException {
    return 0;
  }

  /** Only such a call has a timeout: a broker's connection is silent by design. */
  protected boolean isHttp(CallStack stack) {
    return true;
  }
}
