package dev.txhound.report;

/** The statements that one cause stopped at one site, over all JVMs. */
public final class CancellationSummary {
  public final String cause;
  public final String sql;
  public final String site;
  public long count;

  CancellationSummary(String cause, String sql, String site) {
    this.cause = cause;
    this.sql = sql;
    this.site = site;
  }
}
