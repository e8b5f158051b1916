package dev.txhound.stack;

/** Who took a connection or opened a transaction. */
public final class Opener {
  public final Site site;

  /** True if a migration tool, a batch reader or a pool did it for its own ends. */
  public final boolean isTool;

  /** True if it is the method for which the nearest transactional proxy was called. */
  public final boolean isNearestProxy;

  /** True if it called Spring's transaction manager, and was not called by that. */
  public final boolean callsManager;

  Opener(Site site, boolean isTool, boolean isNearestProxy, boolean callsManager) {
    this.site = site;
    this.isTool = isTool;
    this.isNearestProxy = isNearestProxy;
    this.callsManager = callsManager;
  }
}
