package dev.txhound.report.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.log.field.FindingFields;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.PoolSummary;
import dev.txhound.report.Report;
import dev.txhound.report.SiteSummary;
import dev.txhound.report.sizing.Forecast;
import dev.txhound.report.sizing.Sizing;
import dev.txhound.support.Site;
import dev.txhound.support.config.EntrySet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The findings, transactions and pools of one report, held against those of an earlier one. */
public final class Comparison {
  /** A smaller change of a finding's cost is taken for chance. */
  private static final double NOTABLE_RATIO = 1.25;

  private static final double NOTABLE_NANOS = 1e6;

  /** One thing, as each report has it. At most one of the two is null. */
  public static final class Change<T> {
    public final @Nullable T before;
    public final @Nullable T after;

    Change(@Nullable T before, @Nullable T after) {
      this.before = before;
      this.after = after;
    }

    public T either() {
      return after != null ? after : requireNonNull(before);
    }
  }

  /** One of the two reports. */
  public static final class Side {
    public final Report report;
    private final Forecast forecast;
    private final Set<String> services;

    /** How often each method has opened a transaction, and has borrowed a connection. */
    private final Map<String, Long> transactions = new HashMap<>();

    private final Map<String, Long> borrows = new HashMap<>();

    public Side(Report report, Forecast forecast) {
      this.report = report;
      this.forecast = forecast;
      this.services = report.hostsByService().keySet();
      report
          .sites()
          .forEach(site -> transactions.merge(methodOf(site.site), site.count, Long::sum));
      report.pools().stream()
          .flatMap(pool -> pool.sites.values().stream())
          .forEach(site -> borrows.merge(methodOf(site.site), site.count, Long::sum));
    }

    private long runsOf(FindingSummary finding) {
      return (FindingText.holdsOnlyConnection(finding.first) ? borrows : transactions)
          .getOrDefault(finding.site(FindingFields.TRANSACTION_SITE).methodId(), 0L);
    }

    /** For each run of its transaction, so that more traffic makes nothing worse. */
    public double lostNanosPerRun(FindingSummary finding) {
      return (double) finding.lostNanos()
          / (double) Math.max(1, Math.max(finding.count, runsOf(finding)));
    }

    /** In borrows a second. Empty where the data carries no forecast. */
    public OptionalDouble dryRate(PoolSummary pool) {
      Sizing sizing = forecast.sizing(pool);
      return sizing == null ? OptionalDouble.empty() : sizing.measured.dryRate(sizing.rate());
    }
  }

  public final Side before;
  public final Side after;

  /** Their transactions ran without them. */
  public final List<FindingSummary> fixed = new ArrayList<>();

  /** Gone, but nothing shows that they are fixed. */
  public final List<FindingSummary> notRun = new ArrayList<>();

  public final List<FindingSummary> added = new ArrayList<>();
  public final List<Change<FindingSummary>> better = new ArrayList<>();
  public final List<Change<FindingSummary>> worse = new ArrayList<>();

  /** By their methods, each as its costliest line. */
  public final List<Change<SiteSummary>> transactions;

  public final List<Change<PoolSummary>> pools;

  public Comparison(Side before, Side after) {
    this.before = before;
    this.after = after;
    transactions = pair(before.report.sites(), after.report.sites(), site -> methodOf(site.site));
    pools =
        pair(before.report.pools(), after.report.pools(), pool -> List.of(pool.service, pool.name));
    List<Change<FindingSummary>> findings =
        pair(causesOf(before), causesOf(after), FindingSummary::id);
    EntrySet earlier = entriesOf(before);
    EntrySet later = entriesOf(after);
    for (Change<FindingSummary> change : findings) {
      if (change.before != null && change.after != null) {
        weigh(change, before.lostNanosPerRun(change.before), after.lostNanosPerRun(change.after));
      } else if (change.after != null && !isAmong(change.after, earlier)) {
        added.add(change.after);
      } else if (change.before != null && !isAmong(change.before, later)) {
        (hasRunWithout(change.before) ? fixed : notRun).add(change.before);
      }
    }
  }

  private static String methodOf(String site) {
    return Site.parse(site).methodId();
  }

  private static List<FindingSummary> causesOf(Side side) {
    return side.report.causes().stream().map(cause -> cause.lead).collect(toList());
  }

  private static EntrySet entriesOf(Side side) {
    EntrySet all = new EntrySet();
    side.report.findings().stream().flatMap(FindingSummary::entries).forEach(all::add);
    return all;
  }

  /** The same call with another target, as on another machine or behind a mock, has not changed. */
  private static boolean isAmong(FindingSummary finding, EntrySet others) {
    return finding.entries().anyMatch(others::covers);
  }

  private boolean hasRunWithout(FindingSummary finding) {
    return (after.runsOf(finding) > 0 && !isOfAbsentServices(finding))
        || (finding.isPredicted()
            && finding.entries().allMatch(after.report.scanned::wouldHaveFound));
  }

  /** Services share code. Where no name is in both reports, they may only have been renamed. */
  private boolean isOfAbsentServices(FindingSummary finding) {
    return !Collections.disjoint(before.services, after.services)
        && !finding.services().isEmpty()
        && Collections.disjoint(finding.services(), after.services);
  }

  private void weigh(Change<FindingSummary> change, double earlier, double later) {
    if (Math.abs(later - earlier) > NOTABLE_NANOS
        && Math.max(earlier, later) > NOTABLE_RATIO * Math.min(earlier, later)) {
      (later < earlier ? better : worse).add(change);
    }
  }

  /**
   * In the order of the earlier list, and then of the later. Of several with one key, the first.
   */
  private static <T> List<Change<T>> pair(List<T> earlier, List<T> later, Function<T, Object> key) {
    Map<Object, T> unpaired = new LinkedHashMap<>();
    later.forEach(item -> unpaired.putIfAbsent(key.apply(item), item));
    Map<Object, Change<T>> all = new LinkedHashMap<>();
    earlier.forEach(
        item ->
            all.computeIfAbsent(
                key.apply(item), name -> new Change<>(item, unpaired.remove(name))));
    unpaired.forEach((name, item) -> all.put(name, new Change<>(null, item)));
    return new ArrayList<>(all.values());
  }
}
