package dev.txhound.report.sizing;

import dev.txhound.config.Rule;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.BorrowSite;
import dev.txhound.report.Figures;
import dev.txhound.report.FindingSummary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The connection time that a pool would be spared if some findings were fixed. */
final class Saving {
  private final Map<BorrowSite, Double> ioNanos = new HashMap<>();
  private final Map<BorrowSite, Double> dbNanos = new HashMap<>();

  /**
   * Adds a finding's share at one line. Pools that differ only in size divide it among them, so
   * {@code namesakes} has the line as each of those saw it.
   */
  void add(FindingSummary finding, Figures share, BorrowSite site, List<BorrowSite> namesakes) {
    String rule = finding.first.text(FindingFields.RULE);
    if (rule.equals(Rule.ZOMBIE_QUERY.toString())) {
      double all = namesakes.stream().mapToDouble(each -> each.dbNanos).sum();
      book(dbNanos, site, share.overrunNanos, site.dbNanos / all);
    } else {
      // What a transaction spends beyond its limit is work that would be done anyway.
      long freed = rule.equals(Rule.ZOMBIE_CALL.toString()) ? share.overrunNanos : share.ioNanos;
      double all = namesakes.stream().mapToDouble(each -> each.ioNanos).sum();
      book(ioNanos, site, freed, site.ioNanos / all);
    }
  }

  private static void book(Map<BorrowSite, Double> to, BorrowSite site, long nanos, double part) {
    if (nanos > 0 && part > 0) {
      to.merge(site, (double) nanos * part, Double::sum);
    }
  }

  /** Findings can overlap, so their sum is held to what the line really spent. */
  double nanosAt(BorrowSite site) {
    return Math.min(site.ioNanos, ioNanos.getOrDefault(site, 0.0))
        + Math.min(site.dbNanos, dbNanos.getOrDefault(site, 0.0));
  }
}
