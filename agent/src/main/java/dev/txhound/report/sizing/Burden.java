package dev.txhound.report.sizing;

import dev.txhound.report.BorrowSite;
import dev.txhound.report.Figures;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.PoolSummary;
import dev.txhound.report.Traffic;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A finding's share at one line that borrows from one pool. */
final class Burden {
  /** The frames beneath a task that the JDK repeats by the clock. */
  private static final List<String> TIMERS =
      List.of("java.util.concurrent.FutureTask.runAndReset(", "java.util.TimerThread.run(");

  /** Requests may borrow at the same line, so a timer must account for nearly all its borrows. */
  private static final double NEARLY_ALL = 0.9;

  final FindingSummary finding;
  final Figures share;
  final PoolSummary pool;
  final String line;

  /** The pools that differ from this one only in size, and itself. They divide the share. */
  private final List<PoolSummary> namesakes;

  Burden(
      FindingSummary finding,
      Figures share,
      PoolSummary pool,
      String line,
      List<PoolSummary> namesakes) {
    this.finding = finding;
    this.share = share;
    this.pool = pool;
    this.line = line;
    this.namesakes = namesakes;
  }

  /** Null if the line gave no connection back. */
  @Nullable BorrowSite site() {
    return pool.sites.get(line);
  }

  double inAllNamesakes(ToDoubleFunction<BorrowSite> figure) {
    return namesakes.stream()
        .map(each -> each.sites.get(line))
        .filter(Objects::nonNull)
        .mapToDouble(figure)
        .sum();
  }

  /** This pool's part of what its namesakes never got back. */
  double partOfPool() {
    double all = namesakes.stream().mapToDouble(PoolSummary::unreturnedNanos).sum();
    return all > 0 ? pool.unreturnedNanos() / all : 0;
  }

  /** How much of its idle time was on connections that never came back. */
  double unreturnedNanos() {
    if (!finding.isAboutIdleConnection()) {
      return 0;
    }
    double idle = (double) share.waitNanos();
    // Where a line leaks on one path, the idle time of its other borrows is none of the finding's.
    return mostlyStayedOut() ? idle : Math.max(0, idle - inAllNamesakes(BorrowSite::idleNanos));
  }

  private boolean mostlyStayedOut() {
    return (double) share.waitNanos() > 2 * inAllNamesakes(BorrowSite::idleNanos);
  }

  /** How many connections it has lost. One for each JVM is none, since a lock may be held so. */
  long leaked() {
    if (!finding.isAboutIdleConnection()) {
      return 0;
    }
    long out;
    if (pool.traffic().stream().allMatch(Traffic::knowsWhatIsOut)) {
      out = pool.traffic().stream().mapToLong(jvm -> jvm.notGivenBack(line)).sum();
      // Where most have come back late, so would the rest have.
      out = 2 * out > share.count || mostlyStayedOut() ? out : 0;
    } else {
      out = (mostlyStayedOut() ? pool.unreturned() : 0) + keptUntilExit();
    }
    long kept = Math.min(share.count, out);
    return kept > pool.traffic().size() ? kept : 0;
  }

  /** Zero if most of its connections came back earlier, since the rest were then only in use. */
  long keptUntilExit() {
    BorrowSite site = site();
    if (site == null || !finding.isAboutIdleConnection()) {
      return 0;
    }
    long out = pool.traffic().stream().mapToLong(jvm -> jvm.outAtExit(site)).sum();
    return 2 * out > share.count ? Math.min(share.count, out) : 0;
  }

  boolean isDrivenByTimer() {
    return finding.routes.isEmpty()
        && (double) share.count >= NEARLY_ALL * inAllNamesakes(site -> (double) site.count)
        && Stream.concat(finding.stack().stream(), finding.openerStack().stream())
            .anyMatch(frame -> TIMERS.stream().anyMatch(frame::startsWith));
  }
}
