package dev.txhound.analysis.reach;

/** What a method does with the future or the lazy request that a call has returned. */
public final class Fate {
  public boolean isAwaited;

  /** The call of its own that waits for it or subscribes to it, as {@code Class.method}, if any. */
  public String startedBy = "";

  public boolean isReturned;

  /** Whether it only tells a mock what to answer. */
  public boolean isStubbed;

  Fate() {}
}
