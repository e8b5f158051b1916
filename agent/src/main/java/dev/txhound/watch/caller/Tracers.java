package dev.txhound.watch.caller;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The tracing libraries that the application has loaded. */
public final class Tracers {
  /** Asks one of them, and must not be what starts it. */
  @FunctionalInterface
  public interface Tracer {
    /** Null outside a trace. */
    @Nullable Span current() throws ReflectiveOperationException;
  }

  private volatile Tracer[] all = {};

  private volatile boolean takeEvents;

  public synchronized void add(Tracer tracer) {
    Tracer[] more = Arrays.copyOf(all, all.length + 1);
    more[all.length] = tracer;
    all = more;
  }

  /** The calling thread's span. A tracer that fails has none, which must cost no finding. */
  public @Nullable Span current() {
    for (Tracer tracer : all) {
      try {
        Span span = tracer.current();
        if (span != null) {
          return span;
        }
      } catch (ReflectiveOperationException | RuntimeException | LinkageError otherVersion) {
        // The next may know.
      }
    }
    return null;
  }

  /** Called by one whose spans do. */
  public void oneTakesEvents() {
    takeEvents = true;
  }

  public boolean anyTakesEvents() {
    // Asking makes a tracer look for its library.
    Span unused = takeEvents ? null : current();
    return takeEvents;
  }

  /** That of the calling thread's span, or else of this one. */
  public @Nullable String traceIdOr(@Nullable Span earlier) {
    Span now = current();
    Span span = now != null ? now : earlier;
    try {
      return span == null ? null : Request.validTraceId(span.traceId());
    } catch (ReflectiveOperationException otherVersion) {
      return null;
    }
  }
}
