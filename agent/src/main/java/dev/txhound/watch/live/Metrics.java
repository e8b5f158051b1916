package dev.txhound.watch.live;

import static java.util.stream.Collectors.groupingBy;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.LogWriter;
import dev.txhound.log.Problems;
import dev.txhound.log.Version;
import dev.txhound.log.field.FindingFields;
import dev.txhound.support.Site;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.SiteTotals;
import dev.txhound.watch.track.Tracker;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.zombie.Cancellations;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Prometheus is told. Labels name methods and never lines, so that series outlive a release.
 */
public final class Metrics {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final CurrentOptions options;
  private final Tracker tracker;
  private final Findings findings;
  private final Cancellations cancellations;
  private final Problems problems;
  private final Supplier<@Nullable LogWriter> log;

  private final LabelValues calls = new LabelValues(200);
  private final LabelValues openers = new LabelValues(100);
  private final LabelValues poolNames = new LabelValues(50);
  private final Map<Finding, Labels> labelsOfFindings = new HashMap<>();
  private final Map<List<Object>, Double> highest = new HashMap<>();

  public Metrics(
      CurrentOptions options,
      Tracker tracker,
      Findings findings,
      Cancellations cancellations,
      Problems problems,
      Supplier<@Nullable LogWriter> log) {
    this.options = options;
    this.tracker = tracker;
    this.findings = findings;
    this.cancellations = cancellations;
    this.problems = problems;
    this.log = log;
  }

  synchronized byte[] scrape() throws IOException {
    Series series = new Series(highest);
    addFindings(series);
    addTransactions(series);
    addPools(series);
    series.counter(
        "cancellations",
        "Running statements that were stopped.",
        Stream.of(Cancellations.Reason.values())
            .filter(reason -> reason != Cancellations.Reason.CALL_TIMEOUT)
            .collect(groupingBy(reason -> Labels.of("cause", reason.toString()))),
        cancellations::total);
    addHealth(series);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, series.snapshots());
    return text.toByteArray();
  }

  private void addFindings(Series series) {
    Map<Labels, List<Finding>> findings =
        this.findings.all().stream()
            .filter(finding -> finding.count.total() > 0)
            .collect(groupingBy(this::labelsOf));
    series.counter(
        "findings",
        "Transactions, borrows or requests in which a rule was broken.",
        findings,
        finding -> finding.count.total());
    series.counter(
        "findings_blocked",
        "Those of them in which a call was blocked.",
        findings,
        finding -> finding.blocked.total());
    series.counter(
        "findings_lost_seconds",
        "Connection time lost to findings, with that of the statements that queued behind them.",
        findings,
        finding -> finding.lostNanos() / 1e9);
    series.counter(
        "findings_blocking_statements",
        "Statements of other transactions that are inferred to have queued for a finding's locks.",
        findings,
        finding -> finding.blockingCount.total());
    series.counter(
        "findings_blocking_seconds",
        "Time for which they queued. It is part of the lost time.",
        findings,
        finding -> finding.blockingNanos.total() / 1e9);
  }

  private Labels labelsOf(Finding finding) {
    LogRecord<FindingFields> description = finding.description();
    Labels methods =
        labelsOfFindings.computeIfAbsent(
            finding,
            first -> {
              String site = Site.parse(description.text(FindingFields.SITE)).methodId();
              String opener =
                  Site.parse(description.text(FindingFields.TRANSACTION_SITE)).methodId();
              boolean admitted =
                  calls.admits(description.text(FindingFields.RULE) + " " + site + " " + opener);
              return Labels.of(
                  "rule",
                  description.text(FindingFields.RULE),
                  "site",
                  admitted ? FindingText.printable(site) : LabelValues.OTHER,
                  "opener",
                  admitted ? FindingText.printable(opener) : LabelValues.OTHER);
            });
    return methods
        .add("level", description.text(FindingFields.LEVEL))
        .add("known", String.valueOf(description.is(FindingFields.KNOWN)));
  }

  private void addTransactions(Series series) {
    // Of those that come at once, the costliest get the names.
    Map<SiteTotals, Long> held =
        tracker.sites().stream().collect(Collectors.toMap(site -> site, SiteTotals::holdNanos));
    series.holdTimes(
        "transaction_hold_seconds",
        "How long ended transactions were open.",
        held.entrySet().stream()
            .sorted(Comparator.comparingLong(site -> -site.getValue()))
            .map(Map.Entry::getKey)
            .collect(groupingBy(site -> Labels.of("opener", openers.of(site.site.methodId())))));
    long now = System.nanoTime();
    long[] ages =
        tracker.open().stream()
            .filter(hold -> hold instanceof Transaction)
            .mapToLong(hold -> hold.ageNanos(now))
            .toArray();
    series.gauge("transactions_open", "Transactions that are open.", ages.length);
    series.gauge(
        "transaction_oldest_age_seconds",
        "Age of the oldest open transaction.",
        LongStream.of(ages).reduce(0, Math::max) / 1e9);
  }

  private void addPools(Series series) {
    Function<Pool, Labels> name = pool -> Labels.of("pool", poolNames.of(pool.name()));
    List<Pool> started = tracker.pools.started();
    Map<Labels, List<Pool>> pools = started.stream().collect(groupingBy(name));
    series.gauge(
        "pool_max_connections",
        "The most connections that the pool may open.",
        started.stream().filter(pool -> pool.use.size() != null).collect(groupingBy(name)),
        pool -> Objects.requireNonNullElse(pool.use.size(), 0));
    series.gauge(
        "pool_used_connections",
        "Connections that are out of the pool.",
        pools,
        pool -> pool.use.inUse());
    series.gauge(
        "pool_waiting_threads",
        "Threads that wait for a connection.",
        pools,
        pool -> pool.use.waiting());
    series.counter(
        "pool_busy_seconds",
        "Time that connections were out. Its rate is the mean number in use.",
        pools,
        pool -> pool.use.busyNanos() / 1e9);
    series.counter(
        "pool_dry_seconds",
        "Time in which all connections were out and a thread waited.",
        pools,
        pool -> pool.use.dryNanos.total() / 1e9);
    series.counter(
        "pool_borrows", "Borrows that got a connection.", pools, pool -> pool.borrows.total());
    series.counter(
        "pool_borrow_timeouts",
        "Borrows that got no connection.",
        pools,
        pool -> pool.timeouts.total());
    series.counter(
        "pool_borrow_wait_seconds",
        "Time that borrows of both kinds took.",
        pools,
        pool -> pool.borrowNanos.total() / 1e9);
  }

  private void addHealth(Series series) {
    series.gauge(
        "agent_info",
        "The agent's version and mode.",
        Series.only(
            Labels.of("version", Version.current(), "mode", options.get().mode().toString()), 1),
        one -> one);
    series.counter(
        "agent_problems",
        "Times that something went wrong in the agent.",
        Problems.KINDS.stream().collect(groupingBy(kind -> Labels.of("kind", kind))),
        problems::count);
    series.gauge(
        "agent_folded_findings",
        "Findings that stand for all those past a limit.",
        (double)
            findings.all().stream()
                .filter(
                    finding ->
                        finding.description().text(FindingFields.IDENTITY).endsWith(" other"))
                .count());
    LogWriter writer = log.get();
    if (writer != null) {
      series.counter(
          "agent_log_written_bytes",
          "Bytes of log written.",
          Series.only(Labels.EMPTY, writer),
          LogWriter::writtenBytes);
      series.gauge(
          "agent_log_lag_seconds",
          "Time since the log was last up to date.",
          (System.nanoTime() - writer.caughtUpNanos()) / 1e9);
    }
  }
}
