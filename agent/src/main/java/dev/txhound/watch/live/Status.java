package dev.txhound.watch.live;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.txhound.log.LogRecord;
import dev.txhound.log.Problems;
import dev.txhound.log.Version;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.LiveFindingFields;
import dev.txhound.log.field.LiveHolderFields;
import dev.txhound.log.field.LivePoolFields;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.log.field.StatusFields;
import dev.txhound.support.config.Options;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.finding.Findings;
import dev.txhound.watch.track.Pool;
import dev.txhound.watch.track.Tracker;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One look at this JVM, for {@code top}. Its fields are described in docs/attach.md. */
public final class Status {
  private static final int MAX_HOLDERS = 500;
  private static final int MAX_FINDINGS = 20;

  private Status() {}

  public static LogRecord<StatusFields> of(
      Options options, Tracker tracker, Holders holders, Findings findings, Problems problems)
      throws ReflectiveOperationException {
    List<LogRecord<LiveHolderFields>> open = holders.all();
    return LogRecord.<StatusFields>item()
        .with(StatusFields.PID, ProcessHandle.current().pid())
        .with(StatusFields.VERSION, Version.current())
        .with(StatusFields.MODE, options.mode().toString())
        .with(StatusFields.TIME, System.currentTimeMillis())
        .with(
            StatusFields.POOLS,
            tracker.pools.started().stream().map(Status::describe).collect(toList()))
        .with(StatusFields.OPEN, open.size())
        .with(StatusFields.TRANSACTIONS, open.subList(0, Math.min(open.size(), MAX_HOLDERS)))
        .with(StatusFields.FINDINGS, worst(findings))
        .with(
            StatusFields.PROBLEMS,
            problems.all().stream()
                .map(problem -> problem.text(ProblemFields.MESSAGE))
                .collect(toList()));
  }

  private static LogRecord<LivePoolFields> describe(Pool pool) {
    return LogRecord.<LivePoolFields>item()
        .with(LivePoolFields.NAME, pool.name())
        .with(LivePoolFields.SIZE, pool.use.size())
        .with(LivePoolFields.IN_USE, pool.use.inUse())
        .with(LivePoolFields.WAITING, pool.use.waiting())
        .with(LivePoolFields.DRY, pool.use.isDry())
        .with(LivePoolFields.BORROWS, pool.borrows.total())
        .with(LivePoolFields.TIMEOUTS, pool.timeouts.total());
  }

  private static List<LogRecord<LiveFindingFields>> worst(Findings findings) {
    // Copied before they are sorted, since their figures go on changing.
    List<LogRecord<LiveFindingFields>> all =
        findings.all().stream()
            .filter(finding -> finding.count.total() > 0)
            .map(Status::describe)
            .sorted(
                Comparator.comparingLong(finding -> -finding.number(LiveFindingFields.LOST_MILLIS)))
            .collect(toList());
    Set<String> worst =
        all.stream()
            .limit(MAX_FINDINGS)
            .map(row -> row.text(FindingFields.IDENTITY))
            .collect(toSet());
    // What they explain has given its time to them, so it is rarely among the worst itself.
    return all.stream()
        .filter(
            row ->
                worst.contains(row.text(FindingFields.IDENTITY))
                    || worst.contains(row.text(FindingFields.EXPLAINED_BY)))
        .limit(2 * MAX_FINDINGS)
        .collect(toList());
  }

  private static LogRecord<LiveFindingFields> describe(Finding finding) {
    LogRecord<FindingFields> description = finding.description();
    LogRecord<LiveFindingFields> row = LogRecord.item();
    Stream.of(
            FindingFields.IDENTITY,
            FindingFields.EXPLAINED_BY,
            FindingFields.ACTIVITY,
            FindingFields.HOLDING,
            FindingFields.RULE,
            FindingFields.LEVEL,
            FindingFields.SITE,
            FindingFields.TARGET,
            FindingFields.TRANSACTION_SITE,
            FindingFields.ROUTE)
        .filter(description::has)
        .forEach(field -> row.with(field, description.text(field)));
    return row.with(LiveFindingFields.KNOWN, description.is(FindingFields.KNOWN))
        .with(LiveFindingFields.COUNT, finding.count.total())
        .with(LiveFindingFields.BLOCKED, finding.blocked.total())
        .with(
            LiveFindingFields.SQL,
            description.has(FindingFields.EXPLAINED_BY)
                ? description.texts(FindingFields.SQL)
                : null)
        .with(LiveFindingFields.BLOCKING_COUNT, finding.blockingCount.total())
        .with(
            LiveFindingFields.BLOCKING_MILLIS,
            TimeUnit.NANOSECONDS.toMillis(finding.blockingNanos.total()))
        .with(LiveFindingFields.LOST_MILLIS, TimeUnit.NANOSECONDS.toMillis(finding.lostNanos()));
  }
}
