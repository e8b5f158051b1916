package dev.txhound.report;

import static dev.txhound.log.FindingText.printable;

import dev.txhound.log.FindingText;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The report for people. */
public final class TextReport {
  private static final int MAX_SITES = 20;
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String YELLOW = "1;33";
  private static final String SITE_ROW = "  %8s %8s %9s %8s %8s %8s %8s %8s %8s  %s%n";

  private final PrintWriter out;
  private final boolean coloured;

  private TextReport(PrintWriter out, boolean coloured) {
    this.out = out;
    this.coloured = coloured;
  }

  public static void write(Report report, PrintWriter out, boolean coloured) {
    TextReport text = new TextReport(out, coloured);
    text.writeVerdict(report);
    text.writeProblems(report.problems());
    text.writeFindings(report.findings());
    text.writeSites(report.sites());
    text.writeCancellations(report.cancellations());
  }

  private void writeVerdict(Report report) {
    long violations = report.findings().stream().filter(FindingSummary::isViolation).count();
    long warnings = report.findings().size() - violations;
    long transactions = report.sites().stream().mapToLong(site -> site.count).sum();
    String scope =
        " in "
            + plural(transactions, "transaction")
            + " from "
            + plural(report.jvmCount(), "JVM")
            + ".";
    if (violations + warnings > 0) {
      out.println(
          paint(
                  violations > 0 ? RED : YELLOW,
                  plural(violations, "violation") + " and " + plural(warnings, "warning"))
              + scope);
    } else {
      out.println(paint(transactions > 0 ? GREEN : YELLOW, "No findings") + scope);
    }
  }

  private void writeProblems(List<String> problems) {
    heading("The agent had problems, so this report may be incomplete", problems);
    problems.forEach(problem -> out.println("  " + printable(problem)));
  }

  private void writeFindings(List<FindingSummary> findings) {
    int rank = 0;
    for (FindingSummary finding : findings) {
      rank++;
      out.println();
      out.println(
          paint(
              finding.isViolation() ? RED : YELLOW,
              rank + ". " + FindingText.headline(finding.first)));
      String times =
          plural(
              finding.count,
              FindingText.holdsOnlyConnection(finding.first) ? "lease" : "transaction");
      boolean timed = finding.lostNanos() > 0;
      String cost =
          timed ? duration(finding.lostNanos()) + " of connection time in " + times : times;
      out.println(
          FindingText.row(
              timed ? "cost" : "seen in",
              cost + (finding.blocked > 0 ? ", " + finding.blocked + " blocked" : "")));
      FindingText.details(finding.first).forEach(out::println);
    }
  }

  private void writeSites(List<SiteSummary> sites) {
    if (!heading("Transactions, by total time held", sites)) {
      return;
    }
    out.printf(
        SITE_ROW,
        "count",
        "commits",
        "rollbacks",
        "p50",
        "p99",
        "max",
        "total",
        "database",
        "I/O",
        "began at");
    for (SiteSummary site : sites.subList(0, Math.min(sites.size(), MAX_SITES))) {
      out.printf(
          SITE_ROW,
          site.count,
          site.commits,
          site.rollbacks,
          duration(site.holdNanosAt(50)),
          duration(site.holdNanosAt(99)),
          duration(site.maxHoldNanos),
          duration(site.holdNanos),
          duration(site.dbNanos),
          duration(site.ioNanos),
          printable(site.site));
    }
    if (sites.size() > MAX_SITES) {
      out.println("  and " + (sites.size() - MAX_SITES) + " more, which --format json lists");
    }
  }

  private void writeCancellations(List<CancellationSummary> cancellations) {
    heading("Cancelled statements", cancellations);
    for (CancellationSummary row : cancellations) {
      out.printf("  %8s  %-13s  %s%n", row.count, printable(row.cause), printable(row.site));
      if (!row.sql.isEmpty()) {
        out.printf("%27s%s%n", "", printable(row.sql));
      }
    }
  }

  private boolean heading(String title, List<?> rows) {
    if (!rows.isEmpty()) {
      out.println();
      out.println(paint(BOLD, title));
    }
    return !rows.isEmpty();
  }

  private String paint(String style, String text) {
    return coloured ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
  }

  private static String plural(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  private static String duration(long nanos) {
    double millis = nanos / 1e6;
    if (nanos == 0) {
      return "0 ms";
    } else if (millis < 999.5) {
      return String.format(
          Locale.ROOT, millis < 1 ? "%.2f ms" : millis < 10 ? "%.1f ms" : "%.0f ms", millis);
    } else if (millis < 600_000) {
      return String.format(Locale.ROOT, "%.1f s", millis / 1000);
    }
    return millis < 36_000_000
        ? String.format(Locale.ROOT, "%.0f min", millis / 60_000)
        : String.format(Locale.ROOT, "%.0f h", millis / 3_600_000);
  }
}
