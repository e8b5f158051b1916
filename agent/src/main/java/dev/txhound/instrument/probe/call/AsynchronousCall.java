package dev.txhound.instrument.probe.call;

import static java.util.Objects.requireNonNull;

import dev.txhound.watch.track.Holder;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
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
  protected @Nullable Object progress() throws ReflectiveOperationException {
    return null;
  }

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

  /**
   * Runs the stop on the thread that owns the call's connection, where that cannot pass to another
   * call meanwhile.
   */
  protected static void stopOn(@Nullable Object eventLoop, Callable<@Nullable Object> stop)
      throws InterruptedException, ExecutionException {
    FutureTask<@Nullable Object> task = new FutureTask<>(stop);
    ((Executor) requireNonNull(eventLoop)).execute(task);
    task.get();
  }
}
