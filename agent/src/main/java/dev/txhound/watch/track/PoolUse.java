package dev.txhound.watch.track;

import dev.txhound.support.Peak;
import dev.txhound.support.Sum;
import org.jspecify.annotations.Nullable;

/** How full one pool is, from a look now and then. One thread looks, and any reads. */
public final class PoolUse {
  /** After this many looks without one, no connection from before the agent is left. */
  private static final int LOOKS_TO_BE_SURE = 50;

  final Peak maxInUse = new Peak();
  final Peak maxWaiting = new Peak();
  public final Sum dryNanos = new Sum();

  private volatile int size = -1;
  private volatile int inUse;
  private volatile int waiting;
  private volatile int unseen;
  private volatile boolean dry;
  private volatile long busyNanos;

  private int looksToBeSure;
  private int lastSurplus;
  private long unseenNanos;
  private long lookedNanos = System.nanoTime();

  PoolUse(boolean mayBeOlderThanAgent) {
    looksToBeSure = mayBeOlderThanAgent ? LOOKS_TO_BE_SURE : 0;
  }

  void look(PoolFacts facts, int leases, int borrowers, long busyNanosSoFar, long nowNanos) {
    if (!facts.isGone()) {
      size = facts.size();
    }
    int waitingNow = borrowers;
    if (looksToBeSure > 0) {
      // The two counts are not of one moment, so a surplus must show twice.
      int surplus = Math.max(0, facts.inUse() - leases);
      unseen = Math.min(surplus, lastSurplus);
      lastSurplus = surplus;
      waitingNow = Math.max(borrowers, facts.waiting());
      looksToBeSure = unseen > 0 || waitingNow > borrowers ? LOOKS_TO_BE_SURE : looksToBeSure - 1;
    }
    inUse = leases + unseen;
    // Without a size, only a wait that lasts tells a full pool from a slow connect.
    dry = waitingNow > 0 && (size > 0 ? inUse >= size : waiting > 0 && inUse > 0);
    waiting = waitingNow;
    maxInUse.reach(inUse);
    maxWaiting.reach(waitingNow);
    dryNanos.add(dry ? nowNanos - lookedNanos : 0);
    unseenNanos += unseen * (nowNanos - lookedNanos);
    busyNanos = Math.max(busyNanos, busyNanosSoFar + unseenNanos);
    lookedNanos = nowNanos;
  }

  /** Null if it is unknown or has no limit. */
  public @Nullable Integer size() {
    int known = size;
    return known > 0 ? known : null;
  }

  public int inUse() {
    return inUse;
  }

  public int waiting() {
    return waiting;
  }

  /** The connections in use that were borrowed before the agent came. */
  public int unseen() {
    return unseen;
  }

  public boolean isDry() {
    return dry;
  }

  /** All connection time up to the last look. */
  public long busyNanos() {
    return busyNanos;
  }
}
