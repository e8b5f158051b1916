package dev.txhound.track;

/** An open transaction. */
public final class Transaction extends Hold {
  final SiteTotals totals;
  private final long beganNanos = System.nanoTime();

  /** False while only a borrowed connection in manual-commit mode makes this a transaction. */
  boolean openInDatabase;

  boolean doomed;

  Transaction(Session session, SiteTotals totals, boolean exempt) {
    super(session, totals.site, exempt);
    this.totals = totals;
  }

  public long ageNanos(long nowNanos) {
    return nowNanos - beganNanos;
  }
}
