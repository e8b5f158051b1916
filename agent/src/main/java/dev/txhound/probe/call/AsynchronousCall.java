package dev.txhound.probe.call;

import dev.txhound.track.Holder;
import org.jspecify.annotations.Nullable;

/** A call whose bytes move on its client's threads, while the caller may be anywhere. */
public abstract class AsynchronousCall extends OutboundCall {
  private final Throwable origin = new Throwable();
  private @Nullable Object progress;
  private long progressNanos;

  public AsynchronousCall(Holder holder) {
    super(holder);
  }

  /**
   * Something that changes whenever the server is heard; null while it is not the server's turn.
   */
  protected abstract @Nullable Object progress() throws ReflectiveOperationException;

  @Override
  protected final StackTraceElement[] stack() {
    return origin.getStackTrace();
  }

  @Override
  protected final long silentNanos(long nowNanos) throws ReflectiveOperationException {
    Object latest = progress();
    if (latest == null || !latest.equals(progress)) {
      progress = latest;
      progressNanos = nowNanos;
    }
    return nowNanos - progressNanos;
  }
}
