package dev.txhound.report.text;

import static java.util.stream.Collectors.toSet;

import dev.txhound.config.Baseline;
import dev.txhound.config.BaselineEntry;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.stack.Site;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Judges a report as a CI gate. */
public final class Check {
  private final Report report;

  public Check(Report report) {
    this.report = report;
  }

  public boolean hasNewViolation() {
    return report.hasNewViolation();
  }

  public void writeNewViolations(PrintWriter out, boolean coloured) {
    TextReport.writeNewViolations(report, out, coloured);
  }

  /** Why silence in these logs would prove nothing. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (report.transactionCount() == 0) {
      doubts.add("the agent saw no transaction; run the tests that use the database under it");
    }
    doubts.addAll(report.doubts());
    return doubts;
  }

  /** The entries whose transaction ran without them, by line number. */
  public Map<Integer, BaselineEntry> staleEntries(Baseline baseline) {
    Set<String> opened =
        report.sites().stream().map(totals -> Site.parse(totals.site).methodId()).collect(toSet());
    Set<String> seen = report.findings().stream().flatMap(FindingSummary::entries).collect(toSet());
    return baseline.select(
        entry -> opened.contains(entry.opener()) && !seen.contains(entry.toString()));
  }

  /** The entries of a baseline under which it would pass. */
  public Set<BaselineEntry> violations() {
    return report.findings().stream()
        .filter(finding -> finding.isViolation() && !finding.isOverflow())
        .map(FindingSummary::entry)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
