package dev.txhound.stack;

/** Who took a connection or opened a transaction. */
public final class Opener {
  public final Site site;

  /** True if a migration tool, a batch reader or a pool did it for its own ends. */
  public final boolean isTool;

  public Opener(Site site, boolean isTool) {
    this.site = site;
    this.isTool = isTool;
  }
}
