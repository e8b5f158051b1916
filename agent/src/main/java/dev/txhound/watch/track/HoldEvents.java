package dev.txhound.watch.track;

/** What the tracker tells the rules, each on the thread that causes it. */
public interface HoldEvents {
  void began(Hold hold);

  /** Other work has just used it. */
  void takenOver(Hold hold, Holder before);

  /**
   * Not called for a lease that nobody has noted anything of, and that ends right after its last
   * use.
   */
  void ended(Hold hold, long nowNanos);

  /** By the thread that had given its connection back to the pool. */
  void committedAfterClose(Transaction transaction);
}
