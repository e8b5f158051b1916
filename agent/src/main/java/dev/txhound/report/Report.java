package dev.txhound.report;

import static java.util.stream.Collectors.toList;

import dev.txhound.config.Baseline;
import dev.txhound.log.LogRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The records of any number of JVMs, merged. Each list comes costliest first. */
public final class Report {
  private final Set<String> jvms = new HashSet<>();
  private final Map<String, FindingSummary> findings = new TreeMap<>();
  private final Map<String, SiteSummary> sites = new TreeMap<>();
  private final Map<List<String>, CancellationSummary> cancellations = new LinkedHashMap<>();
  private final Set<String> problems = new TreeSet<>();
  private final Set<String> endedJvms = new HashSet<>();
  private boolean blind;

  /** Repeats name their finding by a number that holds within one JVM. */
  private final Map<String, FindingSummary> findingsByJvmAndId = new HashMap<>();

  /** Repeats that were read before their finding, or whose finding is on a damaged line. */
  private final Map<String, List<LogRecord>> orphans = new HashMap<>();

  public void add(LogRecord record) {
    jvms.add(record.text("jvm"));
    switch (record.type()) {
      case LogRecord.FINDING:
        addFinding(record);
        break;
      case LogRecord.REPEATS:
        addRepeats(record);
        break;
      case LogRecord.TRANSACTIONS:
        sites.computeIfAbsent(record.text("site"), SiteSummary::new).add(record);
        break;
      case LogRecord.CANCELLATIONS:
        cancellations.computeIfAbsent(
                    List.of(record.text("cause"), record.text("sql"), record.text("site")),
                    key -> new CancellationSummary(key.get(0), key.get(1), key.get(2)))
                .count +=
            record.number("count");
        break;
      case LogRecord.PROBLEM:
        problems.add(record.text("message"));
        // A failed cancel hides nothing, and what a full disk lost shows as a gap in the log.
        blind |= !List.of("disk", "stop").contains(record.text("kind"));
        break;
      case LogRecord.END:
        endedJvms.add(record.text("jvm"));
        break;
      default:
        // A later version may add types without changing the format.
    }
  }

  private void addFinding(LogRecord record) {
    FindingSummary finding =
        findings.computeIfAbsent(record.text("identity"), identity -> new FindingSummary(record));
    finding.alsoSeenAs(record);
    finding.add(record);
    findingsByJvmAndId.put(jvmAndId(record), finding);
    Objects.requireNonNullElse(orphans.remove(jvmAndId(record)), List.<LogRecord>of())
        .forEach(finding::add);
  }

  private void addRepeats(LogRecord record) {
    FindingSummary finding = findingsByJvmAndId.get(jvmAndId(record));
    if (finding != null) {
      finding.add(record);
    } else {
      orphans.computeIfAbsent(jvmAndId(record), key -> new ArrayList<>()).add(record);
    }
  }

  private static String jvmAndId(LogRecord record) {
    return record.text("jvm") + " " + record.number("id");
  }

  /** Lets this baseline alone decide what is known. */
  public void holdAgainst(Baseline baseline) {
    for (FindingSummary finding : findings.values()) {
      finding.known = !finding.isOverflow() && baseline.covers(finding.entry());
    }
  }

  /** Whether a hook was missing or failed. */
  boolean isBlind() {
    return blind;
  }

  List<String> unendedJvms() {
    return jvms.stream().filter(jvm -> !endedJvms.contains(jvm)).sorted().collect(toList());
  }

  long transactionCount() {
    return sites.values().stream().mapToLong(site -> site.count).sum();
  }

  public int jvmCount() {
    return jvms.size();
  }

  List<FindingSummary> findings() {
    // A slow lookup gives its count back once its connect is seen.
    return ranked(
        findings.values().stream().filter(finding -> finding.count > 0), FindingSummary::lostNanos);
  }

  List<SiteSummary> sites() {
    return ranked(sites.values().stream(), site -> site.holdNanos);
  }

  List<CancellationSummary> cancellations() {
    return ranked(cancellations.values().stream(), cancellation -> cancellation.count);
  }

  List<String> problems() {
    List<String> all = new ArrayList<>(problems);
    if (!orphans.isEmpty()) {
      all.add(
          "the logs count repeats of "
              + orphans.size()
              + " more finding(s), whose descriptions are missing");
    }
    return all;
  }

  private static <T> List<T> ranked(Stream<T> items, ToLongFunction<T> cost) {
    return items.sorted(Comparator.comparingLong(cost).reversed()).collect(toList());
  }
}
