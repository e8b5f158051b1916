package dev.txhound.report.sizing;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toList;

import dev.txhound.report.BorrowSite;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.PoolSummary;
import dev.txhound.report.Report;
import dev.txhound.report.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What follows from a report's pools. Every format prints these conclusions. */
public final class Forecast {
  public final List<PoolSummary> pools;

  /** Empty unless the database's cores are known. */
  public final List<DatabaseBudget> databases = new ArrayList<>();

  /** The pool that ran dry, or else the one that is nearest to it. Null if neither is known. */
  public final @Nullable PoolSummary leading;

  /** The sentences about that pool with which a report begins. */
  public final List<String> headline = new ArrayList<>();

  private final Map<PoolSummary, Sizing> sizings = new LinkedHashMap<>();
  private final Map<FindingSummary, String> benefits = new HashMap<>();

  public Forecast(Report report, @Nullable Integer databaseCores) {
    pools = report.pools();
    for (PoolSummary pool : pools) {
      if (Sizing.obstacle(pool) == null) {
        sizings.put(pool, new Sizing(pool));
      }
    }
    considerFixes(report.findings());
    report
        .starvedPool()
        .map(pool -> SizingWords.starvation(pool, sizings.get(pool)))
        .ifPresent(headline::addAll);
    leading = report.starvedPool().or(() -> tightest().map(sizing -> sizing.pool)).orElse(null);
    Optional.ofNullable(sizings.get(leading))
        .map(SizingWords::headline)
        .ifPresent(headline::addAll);
    if (databaseCores != null) {
      Map<String, List<Traffic>> byDatabase = new TreeMap<>();
      pools.stream()
          .flatMap(pool -> pool.traffic().stream())
          .filter(pool -> !pool.database.equals("embedded"))
          .forEach(
              pool ->
                  byDatabase
                      .computeIfAbsent(DatabaseBudget.nameOf(pool), name -> new ArrayList<>())
                      .add(pool));
      byDatabase.forEach(
          (name, users) -> databases.add(new DatabaseBudget(name, databaseCores, users, sizings)));
    }
  }

  private void considerFixes(List<FindingSummary> findings) {
    Map<List<String>, List<PoolSummary>> poolsByName = new HashMap<>();
    for (PoolSummary pool : pools) {
      poolsByName
          .computeIfAbsent(List.of(pool.service, pool.name), key -> new ArrayList<>())
          .add(pool);
    }
    Saving all = new Saving();
    for (FindingSummary finding : findings) {
      Map<Sizing, Saving> savings = new LinkedHashMap<>();
      finding.shares.forEach(
          (borrow, share) -> {
            List<PoolSummary> named = poolsByName.getOrDefault(borrow.subList(0, 2), List.of());
            List<BorrowSite> namesakes =
                named.stream()
                    .flatMap(pool -> Optional.ofNullable(pool.sites.get(borrow.get(2))).stream())
                    .collect(toList());
            for (PoolSummary pool : named) {
              Sizing sizing = sizings.get(pool);
              BorrowSite site = pool.sites.get(borrow.get(2));
              if (sizing != null && site != null) {
                savings
                    .computeIfAbsent(sizing, key -> new Saving())
                    .add(finding, share, site, namesakes);
                all.add(finding, share, site, namesakes);
              }
            }
          });
      savings.forEach((sizing, saving) -> sizing.considerFix(finding, saving));
    }
    for (Sizing sizing : sizings.values()) {
      sizing.considerAllFixes(all);
      sizing
          .fixes()
          .forEach(fix -> benefits.putIfAbsent(fix.finding, SizingWords.benefit(sizing, fix)));
    }
  }

  public boolean hasDatabases() {
    return !databases.isEmpty();
  }

  /** Null with too little data. */
  public @Nullable Sizing sizing(PoolSummary pool) {
    return sizings.get(pool);
  }

  /** The pool that is nearest to running dry. */
  public Optional<Sizing> tightest() {
    return sizings.values().stream().max(comparingDouble(Sizing::pressure));
  }

  /** What its fix does for the busiest pool that it burdens. Empty if nothing measurable. */
  public String benefit(FindingSummary finding) {
    return benefits.getOrDefault(finding, "");
  }
}
