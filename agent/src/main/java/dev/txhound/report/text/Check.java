package dev.txhound.report.text;

import static dev.txhound.log.FindingText.row;
import static java.util.stream.Collectors.toList;

import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.EntrySet;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a report as a CI gate. */
public final class Check {
  private final Report report;

  public Check(Report report) {
    this.report = report;
  }

  public boolean hasNewViolation() {
    return report.hasNewViolation();
  }

  /** Takes null where the command has no baseline. */
  public void writeNewViolations(@Nullable Upkeep upkeep, PrintWriter out, boolean coloured) {
    TextReport.writeNewViolations(report, cause -> entriesOf(cause.lead, upkeep), out, coloured);
  }

  private static List<String> entriesOf(FindingSummary finding, @Nullable Upkeep upkeep) {
    List<String> lines = new ArrayList<>();
    for (BaselineEntry entry : longestOf(finding.newEntries())) {
      lines.add(row(lines.isEmpty() ? "new entry" : "", entry.toString()));
    }
    String advice = upkeep == null ? null : upkeep.adviceOn(finding);
    if (advice != null) {
      lines.add(row("resembles", advice));
    }
    return lines;
  }

  /** A mock's chain would also cover any new call beneath it, so a longer one takes its place. */
  static Set<BaselineEntry> longestOf(List<BaselineEntry> entries) {
    EntrySet all = new EntrySet();
    entries.forEach(all::add);
    return entries.stream()
        .filter(entry -> !all.hasLonger(entry))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Why silence in these logs would prove nothing. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (!report.hasTransactions()) {
      doubts.add("the agent saw no transaction; run the tests that use the database under it");
    }
    doubts.addAll(report.doubts());
    return doubts;
  }

  /** The entries of a baseline under which it would pass. */
  public Set<BaselineEntry> violations() {
    return entriesOfViolations(FindingSummary::entries);
  }

  /** Those that its baseline lacks. */
  public Set<BaselineEntry> newViolations() {
    return entriesOfViolations(finding -> finding.newEntries().stream());
  }

  private Set<BaselineEntry> entriesOfViolations(
      Function<FindingSummary, Stream<BaselineEntry>> of) {
    return longestOf(
        report.findings().stream()
            .filter(finding -> finding.isViolation() && !finding.isOverflow())
            .flatMap(of)
            .collect(toList()));
  }
}
