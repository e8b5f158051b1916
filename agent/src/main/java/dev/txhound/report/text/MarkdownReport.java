package dev.txhound.report.text;

import static dev.txhound.log.FindingText.printable;
import static java.util.stream.Collectors.toList;

import dev.txhound.log.FindingText;
import dev.txhound.report.FindingSummary;
import dev.txhound.report.Report;
import dev.txhound.report.Words;
import dev.txhound.report.sizing.Forecast;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The report for a job summary or a pull request. Users' text stands only in code blocks. */
public final class MarkdownReport {
  /** Keeps a summary under GitHub's limit of 1 MB. */
  private static final int MAX_PER_SECTION = 50;

  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final PrintWriter out;

  private MarkdownReport(PrintWriter out) {
    this.out = out;
  }

  public static void write(Report report, Forecast forecast, PrintWriter out) {
    MarkdownReport markdown = new MarkdownReport(out);
    out.println("## txhound");
    out.println();
    out.println("**" + Words.verdict(report) + "**" + Words.scope(report));
    List<String> coverage = Words.limits(report);
    if (!coverage.isEmpty()) {
      out.println(String.join(" ", coverage));
    }
    if (report.starvedPool().isPresent()) {
      markdown.list("Pools", forecast.headline);
    }
    markdown.list(Words.DOUBTS, report.doubts());
    markdown.list(Words.REMARKS, report.remarks());
    markdown.list(Words.OPTIONS, report.options().lines());
    markdown.section("Violations", report, FindingSummary::isNewViolation);
    markdown.section("Warnings", report, finding -> !finding.isViolation() && !finding.known);
    markdown.known(report.findings().stream().filter(finding -> finding.known).collect(toList()));
  }

  private void list(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      heading(title);
      codeBlock(
          lines.stream().limit(MAX_PER_SECTION).map(FindingText::printable).collect(toList()));
      sayWhatIsLeftOut(lines);
    }
  }

  private static List<String> whole(FindingSummary finding) {
    List<String> lines = Words.details(finding);
    lines.add(0, finding.headline());
    return lines;
  }

  private void section(String title, Report report, Predicate<FindingSummary> belongs) {
    List<FindingSummary> findings = report.findings().stream().filter(belongs).collect(toList());
    if (!findings.isEmpty()) {
      heading(title);
      findings.stream().limit(MAX_PER_SECTION).forEach(finding -> codeBlock(whole(finding)));
      sayWhatIsLeftOut(findings);
    }
  }

  private void known(List<FindingSummary> findings) {
    if (!findings.isEmpty()) {
      heading("Known from the baseline");
      codeBlock(
          findings.stream()
              .limit(MAX_PER_SECTION)
              .map(finding -> printable(finding.entry().toString()))
              .distinct()
              .collect(toList()));
      sayWhatIsLeftOut(findings);
    }
  }

  private void sayWhatIsLeftOut(List<?> rows) {
    if (rows.size() > MAX_PER_SECTION) {
      out.println();
      out.println(
          "And " + (rows.size() - MAX_PER_SECTION) + " more, which the other formats list.");
    }
  }

  private void heading(String title) {
    out.println();
    out.println("### " + title);
  }

  private void codeBlock(List<String> lines) {
    int longestRun =
        lines.stream()
            .flatMap(line -> BACKTICKS.matcher(line).results())
            .mapToInt(run -> run.group().length())
            .max()
            .orElse(0);
    String fence = "`".repeat(Math.max(3, longestRun + 1));
    out.println();
    out.println(fence + "text");
    lines.forEach(out::println);
    out.println(fence);
  }
}
