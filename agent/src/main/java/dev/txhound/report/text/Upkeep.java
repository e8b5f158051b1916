package dev.txhound.report.text;

import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.EntrySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What logs say about the entries of a baseline: which are gone, and which have a new name. */
public final class Upkeep {
  private final Report report;
  private final Baseline baseline;
  private final EntrySet inUse = new EntrySet();
  private final Set<String> ran;

  /** The report has been held against the baseline. */
  public Upkeep(Report report, Baseline baseline) {
    this.report = report;
    this.baseline = baseline;
    this.ran = report.openers();
    report.findings().stream()
        .flatMap(FindingSummary::withConfirmed)
        .flatMap(
            finding ->
                Stream.of(
                    finding.entries(),
                    finding.wholeEntries(),
                    finding.formerCalls.values().stream()))
        .flatMap(entries -> entries)
        .forEach(inUse::add);
  }

  /** By line number. */
  public Map<Integer, BaselineEntry> stale() {
    return baseline.select(
        entry ->
            !inUse.covers(entry)
                && (ran.contains(entry.opener())
                    || report.scanned.lacksMethodOf(entry)
                    || report.scanned.wouldHaveFound(entry)));
  }

  /** Without a scan, an entry that is not in use may also be one that no test has run. */
  private boolean mayBeGone(BaselineEntry entry) {
    return !inUse.covers(entry)
        && (!report.scanned.has(entry.opener()) || report.scanned.lacksMethodOf(entry));
  }

  /** Null unless the finding may be one of the baseline's under a new name. */
  @Nullable String adviceOn(FindingSummary finding) {
    List<BaselineEntry> forms = new ArrayList<>(finding.newEntries());
    finding.wholeEntries().forEach(forms::add);
    return baseline.adviceOn(forms, this::mayBeGone);
  }

  /** The new entries that are to take the place of each line. */
  public Map<Integer, Set<BaselineEntry>> renamed() {
    Map<Integer, Set<BaselineEntry>> byLine = new TreeMap<>();
    for (FindingSummary finding : report.findings()) {
      for (BaselineEntry entry :
          finding.isNewViolation()
              ? Check.longestOf(finding.newEntries())
              : Set.<BaselineEntry>of()) {
        Stream.concat(
                Stream.of(entry), finding.withConfirmed().flatMap(FindingSummary::wholeEntries))
            .flatMap(form -> baseline.lineResembling(form, this::mayBeGone).stream().boxed())
            .findFirst()
            .ifPresent(line -> byLine.computeIfAbsent(line, first -> new TreeSet<>()).add(entry));
      }
    }
    return byLine;
  }
}
