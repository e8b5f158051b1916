package dev.txhound.report;

import static dev.txhound.report.Words.plural;
import static java.util.stream.Collectors.toList;

import dev.txhound.support.Site;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The sentences and figures that the reports for people share. */
public final class Words {
  private static final int MAX_NAMES = 5;
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss ")
          .appendOffset("+HH:MM", "UTC")
          .toFormatter(Locale.ROOT);

  public static final String DOUBTS = "A violation may be missing, because";
  public static final String REMARKS = "The agent had problems that hide no violation";
  public static final String ACCEPTED = "Accepted in the code";
  public static final String OPTIONS = "Options that change what is a violation";

  private Words() {}

  /** As in "Incomplete: no findings, but a pool ran dry". It is also the title of a page. */
  public static String verdict(Report report) {
    String verdict =
        tally(report)
            + report
                .starvedPool()
                .map(
                    pool ->
                        (report.findings().isEmpty() ? ", but " : ", and ")
                            + (pool.ranDry() ? "a pool ran dry" : "a pool refused borrows"))
                .orElse("");
    String caveat =
        !report.doubts().isEmpty()
            ? "Incomplete: "
            : report.hasNothingToJudge() ? "Nothing to judge: " : "";
    return caveat.isEmpty()
        ? verdict
        : caveat + Character.toLowerCase(verdict.charAt(0)) + verdict.substring(1);
  }

  /** As in "1 violation and 2 warnings". */
  private static String tally(Report report) {
    List<FindingSummary> findings =
        report.causes().stream().map(cause -> cause.lead).collect(toList());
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

  /** What follows a verdict. */
  public static String scope(Report report) {
    String scan = "a scan of " + plural(report.scanned.declaredCount(), "declared transaction");
    if (report.jvmCount() == 0) {
      return " in " + scan + ".";
    }
    long borrows = report.pools().stream().mapToLong(pool -> pool.borrows).sum();
    boolean onlyBorrows =
        report.transactionCount() == 0 && borrows > 0 && !report.hasNothingToJudge();
    return (report.starvedPool().isPresent() ? ", in " : " in ")
        + (onlyBorrows
            ? plural(borrows, "borrow")
            : plural(report.transactionCount(), "transaction"))
        + " from "
        + plural(report.jvmCount(), "JVM")
        + (report.hasScan() ? ", and in " + scan : "")
        + ".";
  }

  /** The lists that every format shows beneath the verdict, by their titles. None is empty. */
  public static Map<String, List<String>> notices(Report report) {
    Map<String, List<String>> notices = new LinkedHashMap<>();
    notices.put(DOUBTS, report.doubts());
    notices.put(REMARKS, report.remarks());
    notices.put(OPTIONS, report.options().lines());
    notices.put(ACCEPTED, acceptances(report));
    if (report.jvmCount() > 0) {
      List<String> neverRan = report.neverRan();
      notices.put(
          neverRan.size()
              + " of "
              + plural(report.scanned.declaredCount(), "declared transaction")
              + " never ran",
          neverRan);
    }
    notices.values().removeIf(List::isEmpty);
    return notices;
  }

  public static List<String> acceptances(Report report) {
    return report.acceptances.entrySet().stream()
        .map(
            one ->
                one.getKey()
                    + ": "
                    + (one.getValue().isEmpty() ? "no reason is given" : one.getValue()))
        .collect(toList());
  }

  /** Where and when the records are from, as far as there is something to say. */
  public static List<String> coverage(Report report) {
    List<String> lines = new ArrayList<>();
    List<String> services = new ArrayList<>();
    report
        .hostsByService()
        .forEach(
            (service, hosts) ->
                services.add(
                    (service.isEmpty() ? "unnamed" : service)
                        + (hosts.isEmpty() ? "" : " on " + some(hosts, ", "))));
    if (!services.isEmpty()) {
      lines.add((services.size() == 1 ? "Service: " : "Services: ") + some(services, "; ") + ".");
    }
    lines.addAll(limits(report));
    return lines;
  }

  /** Which records are not in the report. */
  public static List<String> limits(Report report) {
    List<String> lines = new ArrayList<>();
    Instant since = report.period.since;
    Instant until = report.period.until;
    if (since != null || until != null) {
      lines.add(
          "Only records"
              + (since == null ? "" : " since " + time(since.toEpochMilli()))
              + (until == null ? "" : " until " + time(until.toEpochMilli()))
              + ".");
    }
    if (!report.rolledJvms.isEmpty()) {
      lines.add(
          "Older records of "
              + plural(report.rolledJvms.size(), "JVM")
              + " were rolled away. The logs are whole from "
              + time(report.wholeFromMillis())
              + ".");
    }
    if (report.deletedUntilMillis > 0) {
      lines.add(
          "Logs of other JVMs, from up to "
              + time(report.deletedUntilMillis)
              + ", were deleted to make room.");
    }
    if (report.vanishedFiles > 0) {
      lines.add(
          "Rolled away while the logs were read: " + plural(report.vanishedFiles, "file") + ".");
    }
    return lines;
  }

  private static String some(Collection<String> names, String separator) {
    return some(MAX_NAMES, names, separator);
  }

  public static String some(int most, Collection<String> names, String separator) {
    // One named "other" stands for any number.
    String rest = names.contains("other") ? "" : names.size() - most + " ";
    return String.join(separator, first(most, new ArrayList<>(names)))
        + (names.size() > most ? " and " + rest + "more" : "");
  }

  /** As in "Orders.pay". */
  public static String shortSite(String text) {
    Site site = Site.parse(text);
    String type = site.className();
    return site == Site.UNKNOWN
        ? text.isEmpty() ? "An unknown line" : text
        : type.substring(type.lastIndexOf('.') + 1) + "." + site.method();
  }

  /** As in "Orders.java:42". Empty for an unknown site. */
  public static String place(String text) {
    Site site = Site.parse(text);
    return site == Site.UNKNOWN ? "" : site.file() + (site.line() > 0 ? ":" + site.line() : "");
  }

  /** In this machine's time zone, in a form that {@code --since} takes. */
  public static String time(long epochMillis) {
    return TIME.format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
  }

  /** Two digits, or the whole number. An estimate is no better than that. */
  public static String number(double value) {
    return rounded(value, 2);
  }

  /** One digit more, so that a sum comes out as it is printed. */
  public static String term(double value) {
    return rounded(value, 3);
  }

  private static String rounded(double value, int digits) {
    return value >= Math.pow(10, digits - 1)
        ? String.format(Locale.ROOT, "%,.0f", value)
        : new BigDecimal(value, new MathContext(digits)).stripTrailingZeros().toPlainString();
  }

  public static <T> List<T> first(int count, List<T> items) {
    return items.subList(0, Math.min(count, items.size()));
  }

  public static String plural(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  public static String duration(long nanos) {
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
