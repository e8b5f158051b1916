package dev.txhound.stack;

/** Who took a connection or opened a transaction. */
public final class Opener {
  public final Site site;

  /** What the first baselines called it. */
  public final Site formerSite;

  /** False if the stack has no code of the application, so that the site is a library's. */
  public boolean isApplication = true;

  /** True if a migration tool, a batch reader or a pool did it for its own ends. */
  public boolean isTool;

  /** True if it is the method for which the nearest transactional proxy was called. */
  public boolean isNearestProxy;

  /** True if it called a transaction manager, and was not called by one. */
  public boolean callsManager;

  Opener(Site site, Site formerSite) {
    this.site = site;
    this.formerSite = formerSite;
  }
}
