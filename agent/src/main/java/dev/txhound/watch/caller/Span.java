package dev.txhound.watch.caller;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A span of the application's tracer. */
public interface Span {
  /** Null unless it has a valid one. */
  @Nullable String traceId() throws ReflectiveOperationException;

  /** The tracer's own object. */
  Object handle();

  /** False if it has ended, is not recorded, or takes no events. */
  default boolean addEvent(String name, Map<String, Object> attributes)
      throws ReflectiveOperationException {
    return false;
  }
}
