package dev.txhound.report;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.AcceptedFields;
import dev.txhound.log.field.CancellationsFields;
import dev.txhound.log.field.CommonFields;
import dev.txhound.log.field.DeletedFields;
import dev.txhound.log.field.DryFields;
import dev.txhound.log.field.EndFields;
import dev.txhound.log.field.EnteredFields;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.OptionsFields;
import dev.txhound.log.field.PoolFields;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.log.field.RepeatsFields;
import dev.txhound.log.field.ScanFields;
import dev.txhound.log.field.StartFields;
import dev.txhound.log.field.TransactionsFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.Baseline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The records of any number of JVMs, merged. Each list comes costliest first. */
public final class Report {
  private static final int MAX_SITES = 5000;
  private static final int MAX_CANCELLATIONS = 5000;
  private static final int MAX_ENTERED = 100_000;

  final Period period;
  private final Map<String, JvmSummary> jvms = new HashMap<>();
  private final FindingTable findings = new FindingTable();
  private final PoolTable pools = new PoolTable();
  private final Map<String, SiteSummary> sites = new TreeMap<>();
  private final Map<List<String>, CancellationSummary> cancellations = new LinkedHashMap<>();

  private final Set<String> entered = new HashSet<>();

  public final Scanned scanned = new Scanned();

  /** The reasons for which the code accepts I/O, by method or class. */
  public final SortedMap<String, String> acceptances = new TreeMap<>();

  /** Damaged lines and missing records. */
  public final List<String> losses = new ArrayList<>();

  /** The JVMs whose older records were rolled away, with the time from which their logs reach. */
  public final Map<String, Long> rolledJvms = new HashMap<>();

  /** Files that were rolled away between being found and being read. */
  int vanishedFiles;

  /** Up to when logs reached that one JVM has deleted of others; zero if there were none. */
  long deletedUntilMillis;

  /** Of all records, also those outside the period. */
  private final LongSummaryStatistics times = new LongSummaryStatistics();

  public Report(Period period) {
    this.period = period;
  }

  public void add(LogRecord<CommonFields> record) {
    JvmSummary jvm = jvms.computeIfAbsent(record.text(CommonFields.JVM), JvmSummary::new);
    jvm.label(record);
    long time = record.number(CommonFields.TIME);
    times.accept(time);
    jvm.lastMillis = Math.max(jvm.lastMillis, time);
    boolean inPeriod = period.includes(time);
    if (inPeriod) {
      jvm.seenAt(time);
    }
    // Figures come first, since they are most of a log. A type of a later version is passed over.
    if (record.isOf(RepeatsFields.TYPE)) {
      findings.repeat(record.as(RepeatsFields.TYPE), jvm, inPeriod);
    } else if (inPeriod && record.isOf(TransactionsFields.TYPE)) {
      addTransactions(record.as(TransactionsFields.TYPE));
    } else if (inPeriod && record.isOf(PoolFields.TYPE)) {
      pools.addSpan(record.as(PoolFields.TYPE), jvm);
    } else if (inPeriod && record.isOf(DryFields.TYPE)) {
      pools.addDrySpell(record.as(DryFields.TYPE), jvm);
    } else if (inPeriod && record.isOf(CancellationsFields.TYPE)) {
      addCancellations(record.as(CancellationsFields.TYPE));
    } else if (record.isOf(FindingFields.TYPE)) {
      findings.describe(record.as(FindingFields.TYPE), jvm, inPeriod);
    } else if (record.isOf(StartFields.TYPE)) {
      jvm.started(record.as(StartFields.TYPE));
    } else if (!period.endsBy(time) && record.isOf(ProblemFields.TYPE)) {
      // A hook that was missing before the period is missing within it too.
      jvm.had(record.as(ProblemFields.TYPE));
    } else if (!period.endsBy(time) && record.isOf(OptionsFields.TYPE)) {
      jvm.optionsChanged(record.as(OptionsFields.TYPE));
    } else if (record.isOf(DeletedFields.TYPE)) {
      addDeletion(record.as(DeletedFields.TYPE));
    } else if (record.isOf(ScanFields.TYPE)) {
      scanned.add(record.as(ScanFields.TYPE));
    } else if (record.isOf(EnteredFields.TYPE)) {
      record
          .as(EnteredFields.TYPE)
          .texts(EnteredFields.METHODS)
          .forEach(method -> Bounded.addText(entered, MAX_ENTERED, method));
    } else if (record.isOf(AcceptedFields.TYPE) && acceptances.size() < MAX_SITES) {
      LogRecord<AcceptedFields> accepted = record.as(AcceptedFields.TYPE);
      acceptances.put(accepted.text(AcceptedFields.PLACE), accepted.text(AcceptedFields.REASON));
    } else if (record.isOf(EndFields.TYPE)) {
      jvm.ended = true;
    }
  }

  private void addDeletion(LogRecord<DeletedFields> deletion) {
    long untilMillis = deletion.number(DeletedFields.UNTIL);
    if (period.beginsBy(untilMillis)) {
      deletedUntilMillis = Math.max(deletedUntilMillis, untilMillis);
    }
  }

  private void addTransactions(LogRecord<TransactionsFields> totals) {
    String site = totals.text(TransactionsFields.SITE);
    Bounded.entry(sites, MAX_SITES, site, Bounded.OTHER, SiteSummary::new).add(totals);
  }

  private void addCancellations(LogRecord<CancellationsFields> record) {
    CancellationSummary row =
        Bounded.entry(
            cancellations,
            MAX_CANCELLATIONS,
            List.of(
                record.text(CancellationsFields.CAUSE),
                record.text(CancellationsFields.SQL),
                record.text(CancellationsFields.SITE)),
            List.of(Bounded.OTHER, "", Bounded.OTHER),
            key -> new CancellationSummary(key.get(0), key.get(1), key.get(2)));
    row.count += record.number(CancellationsFields.COUNT);
  }

  public void rolledAwayBefore(String jvm, long timeMillis) {
    if (period.beginsBy(timeMillis)) {
      rolledJvms.put(jvm, timeMillis);
    }
  }

  public void fileVanished() {
    vanishedFiles++;
  }

  public boolean wasRolled() {
    return !rolledJvms.isEmpty() || vanishedFiles > 0 || deletedUntilMillis > 0;
  }

  public String reach() {
    return "the logs reach from "
        + Words.time(times.getMin())
        + " to "
        + Words.time(times.getMax());
  }

  /** Lets this baseline alone decide what is known. */
  public void holdAgainst(Baseline baseline) {
    findings.shown().forEach(finding -> finding.holdAgainst(baseline));
  }

  Stream<JvmSummary> jvms() {
    return jvms.values().stream().filter(JvmSummary::ranInPeriod);
  }

  public boolean hasNewViolation() {
    return findings().stream().anyMatch(FindingSummary::isNewViolation);
  }

  /** Whether there is nothing to fix, and no reason to doubt that. */
  public boolean isClean() {
    return hasTransactions()
        && causes().stream().allMatch(cause -> cause.lead.known)
        && doubts().isEmpty()
        && starvedPool().isEmpty();
  }

  public boolean hasNothingToJudge() {
    return !hasTransactions() && findings().isEmpty();
  }

  /** Why a violation may be missing. */
  public List<String> doubts() {
    return Doubts.of(this);
  }

  /** What else went wrong, which hides no violation. */
  public List<String> remarks() {
    List<String> remarks = problems();
    remarks.removeAll(doubts());
    return remarks;
  }

  public OptionsInForce options() {
    OptionsInForce all = new OptionsInForce();
    jvms()
        .forEach(
            jvm -> {
              if (jvm.options != null) {
                all.addAll(jvm.options);
              }
            });
    return all;
  }

  /** The pool that kept its borrowers waiting worst, if any did. */
  public Optional<PoolSummary> starvedPool() {
    return pools.all().stream()
        .filter(pool -> pool.ranDry() || pool.timeouts > 0)
        .max(
            Comparator.comparing(PoolSummary::ranDry)
                .thenComparingLong(pool -> pool.timeouts)
                .thenComparingLong(pool -> pool.dryMillis));
  }

  public long transactionCount() {
    return sites.values().stream().mapToLong(site -> site.count).sum();
  }

  /** Without the scans. */
  public int jvmCount() {
    return (int) jvms().filter(jvm -> !jvm.isScan).count();
  }

  public boolean hasScan() {
    return jvms().anyMatch(jvm -> jvm.isScan);
  }

  /** Whether a transaction was seen, or read by a scan. */
  public boolean hasTransactions() {
    return transactionCount() > 0 || scanned.declaredCount() > 0;
  }

  /** The methods that have opened a transaction. */
  public Set<String> openers() {
    return sites.keySet().stream().map(site -> Site.parse(site).methodId()).collect(toSet());
  }

  /** The sites of the transactions that a scan has found declared, and that no JVM has run. */
  public List<String> neverRan() {
    Set<String> ran = new HashSet<>(entered);
    ran.addAll(openers());
    findings.shown().stream()
        .filter(finding -> !finding.isPredicted())
        .flatMap(finding -> finding.calls.keySet().stream())
        .forEach(chain -> ran.add(chain.opener()));
    return scanned.declaredBeside(ran);
  }

  boolean droppedChains() {
    return findings.droppedChains();
  }

  public long fromMillis() {
    return jvms().mapToLong(jvm -> jvm.fromMillis).min().orElse(0);
  }

  public long toMillis() {
    return jvms().mapToLong(jvm -> jvm.toMillis).max().orElse(0);
  }

  /** From when on nothing has been rolled away; zero if nothing is known to have been. */
  public long wholeFromMillis() {
    return rolledJvms.values().stream()
        .mapToLong(Long::longValue)
        .reduce(deletedUntilMillis, Math::max);
  }

  /** Only those that the logs name. A service or its hosts may be unnamed. */
  public SortedMap<String, Set<String>> hostsByService() {
    SortedMap<String, Set<String>> services = new TreeMap<>();
    jvms()
        .filter(jvm -> !jvm.service.isEmpty() || !jvm.host.isEmpty())
        .forEach(
            jvm ->
                Bounded.addText(
                    services.computeIfAbsent(jvm.service, name -> new TreeSet<>()),
                    Integer.MAX_VALUE,
                    jvm.host));
    return services;
  }

  /** Every finding. One that another explains comes after that one. */
  public List<FindingSummary> findings() {
    List<FindingSummary> all = new ArrayList<>();
    for (Entry cause : causes()) {
      all.add(cause.lead);
      cause.explained.forEach(effect -> all.add(effect.finding));
    }
    return all;
  }

  /** One entry for each finding that stands under no other. */
  public List<Entry> causes() {
    return Causes.rank(findings.shown().stream());
  }

  /** The causes as people read them, with one entry for a call that many openers reach. */
  public List<Entry> entries() {
    return SharedCalls.merge(causes());
  }

  public List<SiteSummary> sites() {
    return ranked(sites.values().stream(), site -> site.holdNanos);
  }

  public List<PoolSummary> pools() {
    return ranked(pools.all().stream(), pool -> (long) (pool.busyNanos / 1e3));
  }

  public List<CancellationSummary> cancellations() {
    return ranked(cancellations.values().stream(), cancellation -> cancellation.count);
  }

  public List<String> problems() {
    List<String> all =
        jvms()
            .flatMap(jvm -> jvm.problems.stream())
            .distinct()
            .sorted()
            .collect(toCollection(ArrayList::new));
    undescribedRepeats().ifPresent(all::add);
    if (findings.droppedDetails()) {
      all.add("the logs have more stacks and SQL than a report keeps, so some findings lack them");
    }
    return all;
  }

  Optional<String> undescribedRepeats() {
    long count =
        jvms()
            .flatMap(jvm -> jvm.sightings.values().stream())
            .filter(sighting -> sighting.finding == null && sighting.share.occurred())
            .count();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "the logs count repeats of "
                + count
                + " more finding(s), whose descriptions are missing");
  }

  private static <T> List<T> ranked(Stream<T> items, ToLongFunction<T> cost) {
    return items.sorted(Comparator.comparingLong(cost).reversed()).collect(toList());
  }
}
