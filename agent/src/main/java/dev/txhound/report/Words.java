package dev.txhound.report;

import dev.txhound.log.FindingText;
import java.util.List;
import java.util.Locale;

/** The sentences and figures that the reports for people share. */
final class Words {
  private Words() {}

  /** As in "1 violation and 2 warnings". */
  static String tally(Report report) {
    List<FindingSummary> findings = report.findings();
    long known = findings.stream().filter(finding -> finding.known).count();
    long violations = findings.stream().filter(FindingSummary::isNewViolation).count();
    String warnings = plural(findings.size() - known - violations, "warning");
    if (known > 0) {
      return plural(violations, "new violation")
          + ", "
          + warnings
          + " and "
          + plural(known, "known finding");
    }
    return findings.isEmpty()
        ? "No findings"
        : plural(violations, "violation") + " and " + warnings;
  }

  /** What follows a tally. */
  static String scope(Report report) {
    return " in "
        + plural(report.transactionCount(), "transaction")
        + " from "
        + plural(report.jvmCount(), "JVM")
        + ".";
  }

  /** The indented lines beneath a finding's headline. */
  static List<String> details(FindingSummary finding) {
    boolean zombie = FindingText.isZombie(finding.first);
    String times =
        plural(
            finding.count,
            zombie
                ? "case"
                : FindingText.holdsOnlyConnection(finding.first) ? "lease" : "transaction");
    String spent = zombie ? " after the caller left, in " : " of connection time in ";
    boolean timed = finding.lostNanos() > 0;
    String cost = timed ? duration(finding.lostNanos()) + spent + times : times;
    List<String> lines = FindingText.details(finding.first);
    lines.add(
        0,
        FindingText.row(
            timed ? "cost" : "seen in",
            cost + (finding.blocked > 0 ? ", " + finding.blocked + " blocked" : "")));
    return lines;
  }

  static String plural(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String duration(long nanos) {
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
