package dev.txhound.report.sizing;

import dev.txhound.report.BorrowSite;
import dev.txhound.report.Figures;
import dev.txhound.report.FindingSummary;
import dev.txhound.support.config.Rule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * The connection time that one pool would be spared if some findings were fixed. The time of those
 * that queued for a lock is left out, since the log does not say which lines borrowed for them.
 */
final class Saving {
  private final Map<BorrowSite, Double> ioNanos = new HashMap<>();
  private final Map<BorrowSite, Double> dbNanos = new HashMap<>();
  private final Map<BorrowSite, Double> idleNanos = new HashMap<>();
  private final Set<FindingSummary> findings = new HashSet<>();

  /** Of connections that never came back. */
  double unreturnedNanos;

  void add(Burden burden) {
    FindingSummary finding = burden.finding;
    Figures share = burden.share;
    findings.add(finding);
    if (finding.isOf(Rule.ZOMBIE_QUERY)) {
      book(dbNanos, burden, (double) share.overrunNanos(), site -> site.dbNanos);
    } else {
      // What a transaction spends beyond its limit is work that would be done anyway.
      long freed = finding.isOf(Rule.ZOMBIE_CALL) ? share.overrunNanos() : share.ioNanos();
      book(ioNanos, burden, (double) freed, site -> site.ioNanos);
    }
    double unreturned = burden.unreturnedNanos();
    unreturnedNanos += unreturned * burden.partOfPool();
    book(idleNanos, burden, (double) share.waitNanos() - unreturned, BorrowSite::idleNanos);
  }

  private static void book(
      Map<BorrowSite, Double> to, Burden burden, double nanos, ToDoubleFunction<BorrowSite> spent) {
    BorrowSite site = burden.site();
    if (site != null && nanos > 0 && spent.applyAsDouble(site) > 0) {
      to.merge(
          site, nanos * (spent.applyAsDouble(site) / burden.inAllNamesakes(spent)), Double::sum);
    }
  }

  boolean fixes(FindingSummary finding) {
    return findings.contains(finding);
  }

  /** Findings can overlap, so their sum is held to what the line really spent. */
  double nanosAt(BorrowSite site) {
    return Math.min(site.ioNanos, ioNanos.getOrDefault(site, 0.0))
        + Math.min(site.dbNanos, dbNanos.getOrDefault(site, 0.0))
        + idleNanosAt(site);
  }

  double idleNanosAt(BorrowSite site) {
    return Math.min(site.idleNanos(), idleNanos.getOrDefault(site, 0.0));
  }
}
