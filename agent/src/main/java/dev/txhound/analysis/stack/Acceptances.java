package dev.txhound.analysis.stack;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The places at which the application's code has accepted I/O that really happened. */
public final class Acceptances {
  private static final int MAX_PLACES = 1000;

  private final Map<String, String> reasons = new ConcurrentHashMap<>();

  Acceptances() {}

  /** Notes it, unless it is null. */
  public boolean accept(Map.@Nullable Entry<String, String> acceptance) {
    if (acceptance != null && reasons.size() < MAX_PLACES) {
      reasons.putIfAbsent(acceptance.getKey(), acceptance.getValue());
    }
    return acceptance != null;
  }

  /** By {@code Class#method} or class. It only grows. */
  public Map<String, String> reasons() {
    return Collections.unmodifiableMap(reasons);
  }
}
