package dev.txhound.track;

import dev.txhound.stack.Site;

/** A connection's time out of its pool, from the borrow to the return. */
public final class Lease extends Hold {
  /** Its borrow was judged as a second connection, so its statements need not be. */
  boolean judged;

  Lease(Session session, Site site, boolean exempt) {
    super(session, site, exempt);
  }

  /** Production has no test to borrow a connection. */
  @Override
  public boolean isExempt() {
    return super.isExempt() || session.custody.test != null;
  }
}
