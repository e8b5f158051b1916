package dev.txhound.track;

/** An open transaction. */
public final class Transaction extends Hold {
  /** False while only a borrowed connection in manual-commit mode makes this a transaction. */
  boolean openInDatabase;

  boolean doomed;

  Transaction(Session session, HoldSite place, boolean exempt) {
    super(session, place, exempt);
  }
}
