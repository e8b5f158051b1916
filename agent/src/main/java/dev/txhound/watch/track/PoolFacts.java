package dev.txhound.watch.track;

import org.jspecify.annotations.Nullable;

/** What a pool says of itself. Each answer is null, or -1, where it says nothing. */
public interface PoolFacts {
  String UNKNOWN_KIND = "pool";

  /** As in {@code dbcp2}. */
  String kind();

  /** These two are also asked on the host's threads, so they read only fields. */
  @Nullable String name();

  /** Whether the application dropped the pool and it was collected. */
  boolean isGone();

  @Nullable String database();

  int size();

  int inUse();

  int waiting();
}
