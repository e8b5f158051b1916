package dev.txhound.watch.track;

import org.jspecify.annotations.Nullable;

/** What a pool says of itself. By default it says nothing. */
public interface PoolFacts {
  String UNKNOWN_KIND = "pool";

  /** As in {@code dbcp2}. */
  String kind();

  /** These two are also asked on the host's threads, so they read only fields. */
  default @Nullable String name() {
    return kind();
  }

  /** Whether the application dropped the pool and it was collected. */
  default boolean isGone() {
    return false;
  }

  default @Nullable String database() {
    return null;
  }

  default int size() {
    return -1;
  }

  default int inUse() {
    return -1;
  }

  default int waiting() {
    return -1;
  }
}
