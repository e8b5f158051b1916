package dev.txhound.log;

import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Rule;
import dev.txhound.support.sql.ColumnLists;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Puts a finding into words, for the console and for the text report. */
public final class FindingText {
  private static final int SQL_COLUMNS = 140;
  private static final int CHARS_PER_LIST = 40;
  private static final Pattern WORK_ENDED =
      Pattern.compile("nothing: its (request|task|thread) has ended");

  private FindingText() {}

  public static String headline(LogRecord<? extends FindingFields> finding, boolean known) {
    return printable(
        finding.text(FindingFields.RULE)
            + " ("
            + finding.text(FindingFields.LEVEL)
            + (finding.is(FindingFields.PREDICTED) ? ", predicted" : "")
            + (known ? ", known)" : ")"));
  }

  /** A known finding takes one line, so that old debt does not bury what is new. */
  public static String whole(LogRecord<FindingFields> finding) {
    if (finding.is(FindingFields.KNOWN)) {
      return headline(finding, true) + " at " + printable(finding.text(FindingFields.SITE));
    }
    List<String> lines = facts(finding, List.of());
    lines.addAll(advice(finding));
    lines.add(
        0,
        headline(finding, false) + (finding.number(FindingFields.BLOCKED) > 0 ? ", blocked" : ""));
    return String.join(System.lineSeparator(), lines);
  }

  /** The indented lines on what was done, and at which line. */
  public static List<String> deed(LogRecord<FindingFields> finding) {
    List<String> lines = new ArrayList<>();
    if (finding.text(FindingFields.TARGET).isEmpty()) {
      lines.add(row("doing", shortened(activity(finding))));
    } else {
      lines.add(
          row(
              "call",
              finding.text(FindingFields.OPERATION) + " " + finding.text(FindingFields.TARGET)));
    }
    String site = finding.text(FindingFields.SITE);
    if (!finding.text(FindingFields.TARGET).isEmpty()
        || holdsNothing(finding)
        || !site.equals(finding.text(FindingFields.TRANSACTION_SITE))) {
      lines.add(row("at", site));
    }
    return lines;
  }

  /** What the holder was doing, and what follows from that. */
  public static String activity(LogRecord<FindingFields> finding) {
    return finding.text(FindingFields.ACTIVITY)
        + (isLeakedConnection(finding) ? ", so this is a leak" : "");
  }

  /** Whether a connection is still out after the work that could close it has ended. */
  public static boolean isLeakedConnection(LogRecord<FindingFields> finding) {
    return isOf(finding, Rule.HELD_CONNECTION)
        && WORK_ENDED.matcher(finding.text(FindingFields.ACTIVITY)).matches();
  }

  /** Empty where the opener calls the site's method itself. */
  public static String via(LogRecord<FindingFields> finding) {
    String via = finding.text(FindingFields.VIA);
    return via.equals(finding.text(FindingFields.SITE)) ? "" : via;
  }

  /** The deed, and what was held during it. The callers are those of the opener. */
  public static List<String> facts(LogRecord<FindingFields> finding, List<String> callers) {
    List<String> lines = deed(finding);
    addUnlessEmpty(lines, "via", via(finding));
    addUnlessEmpty(lines, "handed off", finding.text(FindingFields.HANDED_OFF_AT));
    addUnlessEmpty(lines, "awaited at", finding.text(FindingFields.AWAITED_AT));
    if (!holdsNothing(finding)) {
      addHold(lines, finding, callers);
    }
    addUnlessEmpty(lines, "request", request(finding));
    return lines;
  }

  public static List<String> advice(LogRecord<FindingFields> finding) {
    List<String> lines = new ArrayList<>();
    addUnlessEmpty(lines, "resembles", finding.text(FindingFields.RESEMBLES));
    addUnlessEmpty(lines, "why", finding.text(FindingFields.HINT));
    addUnlessEmpty(lines, "fix", fix(finding));
    return lines;
  }

  private static void addHold(
      List<String> lines, LogRecord<FindingFields> finding, List<String> callers) {
    lines.add(
        row(
            holdsOnlyConnection(finding) ? "borrowed at" : "began at",
            finding.text(FindingFields.TRANSACTION_SITE)));
    for (int i = 0; i < callers.size(); i++) {
      lines.add(row(i == 0 ? "called by" : "", callers.get(i)));
    }
    if (finding.is(FindingFields.PREDICTED)) {
      return;
    }
    List<String> statements = finding.texts(FindingFields.SQL);
    lines.add(
        row(
            "SQL so far",
            statements.isEmpty()
                ? "none, but the connection is already taken"
                : shortened(statements.get(0))));
    statements.stream().skip(1).forEach(sql -> lines.add(row("", shortened(sql))));
  }

  private static String request(LogRecord<FindingFields> finding) {
    String traceId = finding.text(FindingFields.TRACE_ID);
    return finding.text(FindingFields.ROUTE) + (traceId.isEmpty() ? "" : ", trace " + traceId);
  }

  private static boolean holdsNothing(LogRecord<FindingFields> finding) {
    return finding.text(FindingFields.HOLDING).equals("nothing");
  }

  public static boolean isOf(LogRecord<FindingFields> finding, Rule rule) {
    return finding.text(FindingFields.RULE).equals(rule.toString());
  }

  public static boolean isZombie(LogRecord<FindingFields> finding) {
    return finding.text(FindingFields.RULE).startsWith("zombie-");
  }

  /** What happened, where, and its fix, in one line. */
  public static String sentence(LogRecord<FindingFields> finding) {
    String what =
        finding.text(FindingFields.TARGET).isEmpty()
            ? "Doing: "
                + activity(finding)
                + (isOf(finding, Rule.WAIT_IN_TRANSACTION)
                    ? " at " + finding.text(FindingFields.SITE)
                    : "")
            : "Call: "
                + finding.text(FindingFields.OPERATION)
                + " "
                + finding.text(FindingFields.TARGET)
                + " at "
                + finding.text(FindingFields.SITE);
    String held =
        holdsOnlyConnection(finding)
            ? ", with the connection borrowed at "
            : ", in the transaction that began at ";
    String why =
        finding.text(FindingFields.HINT).isEmpty()
            ? ""
            : " Why: " + finding.text(FindingFields.HINT) + ".";
    return what
        + (holdsNothing(finding) ? "" : held + finding.text(FindingFields.TRANSACTION_SITE))
        + "."
        + why
        + " "
        + fix(finding);
  }

  /** Fits a statement on a line. Its column lists give way first, and then its end. */
  public static String shortened(String sql) {
    String text = sql.length() <= SQL_COLUMNS ? sql : ColumnLists.shorten(sql, CHARS_PER_LIST);
    if (text.length() > SQL_COLUMNS) {
      text = ColumnLists.shorten(sql, 0);
    }
    return text.length() <= SQL_COLUMNS ? text : text.substring(0, SQL_COLUMNS - 3) + "...";
  }

  /** True if the finding is about a borrowed connection with no transaction on it. */
  public static boolean holdsOnlyConnection(LogRecord<FindingFields> finding) {
    return finding.text(FindingFields.HOLDING).equals("connection");
  }

  private static void addUnlessEmpty(List<String> lines, String label, String text) {
    if (!text.isEmpty()) {
      lines.add(row(label, text));
    }
  }

  /** Empty for a rule that this version does not know. */
  public static String fix(LogRecord<FindingFields> finding) {
    for (Rule rule : Rule.values()) {
      if (isOf(finding, rule)) {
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
