package dev.txhound.report;

/** The statements that one cause stopped at one site, over all JVMs. */
final class CancellationSummary {
  final String cause;
  final String sql;
  final String site;
  long count;

  CancellationSummary(String cause, String sql, String site) {
    this.cause = cause;
    this.sql = sql;
    this.site = site;
  }
}
