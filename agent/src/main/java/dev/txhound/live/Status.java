package dev.txhound.live;

import static java.util.stream.Collectors.toList;

import dev.txhound.config.Options;
import dev.txhound.finding.Finding;
import dev.txhound.finding.Findings;
import dev.txhound.log.LogRecord;
import dev.txhound.log.Problems;
import dev.txhound.log.Version;
import dev.txhound.track.Pool;
import dev.txhound.track.Tracker;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One look at this JVM, for {@code top}. Its fields are described in docs/attach.md. */
public final class Status {
  private static final int MAX_HOLDERS = 500;
  private static final int MAX_FINDINGS = 20;

  private Status() {}

  public static LogRecord of(
      Options options, Tracker tracker, Holders holders, Findings findings, Problems problems)
      throws ReflectiveOperationException {
    List<LogRecord> open = holders.all();
    return LogRecord.item()
        .with("pid", ProcessHandle.current().pid())
        .with("version", Version.current())
        .with("mode", options.mode())
        .with("time", System.currentTimeMillis())
        .with("pools", tracker.pools.started().stream().map(Status::describe).collect(toList()))
        .with("open", open.size())
        .with("transactions", open.subList(0, Math.min(open.size(), MAX_HOLDERS)))
        .with("findings", worst(findings))
        .with(
            "problems",
            problems.all().stream().map(problem -> problem.text("message")).collect(toList()));
  }

  private static LogRecord describe(Pool pool) {
    return LogRecord.item()
        .with("name", pool.name())
        .with("size", pool.use.size())
        .with("inUse", pool.use.inUse())
        .with("waiting", pool.use.waiting())
        .with("dry", pool.use.isDry())
        .with("borrows", pool.borrows.total())
        .with("timeouts", pool.timeouts.total());
  }

  private static List<LogRecord> worst(Findings findings) {
    // Copied before they are sorted, since their figures go on changing.
    return findings.all().stream()
        .filter(finding -> finding.count.total() > 0)
        .map(Status::describe)
        .sorted(Comparator.comparingLong(finding -> -finding.number("lostMillis")))
        .limit(MAX_FINDINGS)
        .collect(toList());
  }

  private static LogRecord describe(Finding finding) {
    LogRecord description = finding.description();
    LogRecord row = LogRecord.item();
    Stream.of("rule", "level", "site", "target", "transactionSite", "route")
        .filter(description::has)
        .forEach(name -> row.with(name, description.text(name)));
    return row.with("known", description.is("known"))
        .with("count", finding.count.total())
        .with("blocked", finding.blocked.total())
        .with("lostMillis", TimeUnit.NANOSECONDS.toMillis(finding.lostNanos()));
  }
}
