package dev.txhound.log;

import dev.txhound.config.Rule;
import java.util.ArrayList;
import java.util.List;

/** Puts a finding into words, for the console and for the text report. */
public final class FindingText {
  private static final int SQL_COLUMNS = 140;

  private FindingText() {}

  public static String headline(LogRecord finding, boolean known) {
    return printable(
        finding.text("rule") + " (" + finding.text("level") + (known ? ", known)" : ")"));
  }

  /** A known finding takes one line, so that old debt does not bury what is new. */
  public static String whole(LogRecord finding) {
    if (finding.is("known")) {
      return headline(finding, true) + " at " + printable(finding.text("site"));
    }
    List<String> lines = details(finding);
    lines.add(0, headline(finding, false) + (finding.number("blocked") > 0 ? ", blocked" : ""));
    return String.join(System.lineSeparator(), lines);
  }

  /** The indented lines beneath the headline. */
  public static List<String> details(LogRecord finding) {
    List<String> lines = new ArrayList<>();
    if (finding.text("target").isEmpty()) {
      lines.add(row("doing", shortened(finding.text("activity"))));
    } else {
      lines.add(row("call", finding.text("operation") + " " + finding.text("target")));
    }
    String site = finding.text("site");
    if (!finding.text("target").isEmpty()
        || holdsNothing(finding)
        || !site.equals(finding.text("transactionSite"))) {
      lines.add(row("at", site));
    }
    addUnlessEmpty(lines, "via", finding.text("via").equals(site) ? "" : finding.text("via"));
    addUnlessEmpty(lines, "handed off", finding.text("handedOffAt"));
    addUnlessEmpty(lines, "awaited at", finding.text("awaitedAt"));
    if (!holdsNothing(finding)) {
      addHold(lines, finding);
    }
    addUnlessEmpty(lines, "request", request(finding));
    addUnlessEmpty(lines, "why", finding.text("hint"));
    addUnlessEmpty(lines, "fix", fix(finding));
    return lines;
  }

  private static void addHold(List<String> lines, LogRecord finding) {
    lines.add(
        row(
            holdsOnlyConnection(finding) ? "borrowed at" : "began at",
            finding.text("transactionSite")));
    List<String> statements = finding.list("sql", String.class);
    lines.add(
        row(
            "SQL so far",
            statements.isEmpty()
                ? "none, but the connection is already taken"
                : shortened(statements.get(0))));
    statements.stream().skip(1).forEach(sql -> lines.add(row("", shortened(sql))));
  }

  private static String request(LogRecord finding) {
    String traceId = finding.text("traceId");
    return finding.text("route") + (traceId.isEmpty() ? "" : ", trace " + traceId);
  }

  private static boolean holdsNothing(LogRecord finding) {
    return finding.text("holding").equals("nothing");
  }

  public static boolean isZombie(LogRecord finding) {
    return finding.text("rule").startsWith("zombie-");
  }

  /** What happened, where, and its fix, in one line. */
  public static String sentence(LogRecord finding) {
    String what =
        finding.text("target").isEmpty()
            ? "Doing: " + finding.text("activity")
            : "Call: "
                + finding.text("operation")
                + " "
                + finding.text("target")
                + " at "
                + finding.text("site");
    String held =
        holdsOnlyConnection(finding)
            ? ", with the connection borrowed at "
            : ", in the transaction that began at ";
    String why = finding.text("hint").isEmpty() ? "" : " Why: " + finding.text("hint") + ".";
    return what
        + (holdsNothing(finding) ? "" : held + finding.text("transactionSite"))
        + "."
        + why
        + " "
        + fix(finding);
  }

  private static String shortened(String sql) {
    return sql.length() <= SQL_COLUMNS ? sql : sql.substring(0, SQL_COLUMNS - 3) + "...";
  }

  /** True if the finding is about a borrowed connection with no transaction on it. */
  public static boolean holdsOnlyConnection(LogRecord finding) {
    return finding.text("holding").equals("connection");
  }

  private static void addUnlessEmpty(List<String> lines, String label, String text) {
    if (!text.isEmpty()) {
      lines.add(row(label, text));
    }
  }

  /** Empty for a rule that this version does not know. */
  public static String fix(LogRecord finding) {
    for (Rule rule : Rule.values()) {
      if (rule.toString().equals(finding.text("rule"))) {
        return rule.fix();
      }
    }
    return "";
  }

  public static String row(String label, String text) {
    return "  " + label + " ".repeat(12 - label.length()) + printable(text);
  }

  /** Keeps a name with control characters in it from steering a terminal or forging a line. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean steers =
          Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      safe.append(steers ? String.format("\\u%04x", (int) c) : String.valueOf(c));
    }
    return safe.toString();
  }
}
