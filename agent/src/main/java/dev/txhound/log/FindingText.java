package dev.txhound.log;

import dev.txhound.config.Rule;
import java.util.ArrayList;
import java.util.List;

/** Puts a finding into words, for the console and for the text report. */
public final class FindingText {
  private FindingText() {}

  public static String headline(LogRecord finding) {
    return printable(finding.text("rule") + " (" + finding.text("level") + ")");
  }

  /** The indented lines beneath the headline. */
  public static List<String> details(LogRecord finding) {
    List<String> lines = new ArrayList<>();
    if (finding.text("target").isEmpty()) {
      lines.add(row("doing", finding.text("activity")));
    } else {
      lines.add(row("call", finding.text("operation") + " " + finding.text("target")));
      lines.add(row("at", finding.text("site")));
    }
    if (!finding.text("via").isEmpty() && !finding.text("via").equals(finding.text("site"))) {
      lines.add(row("via", finding.text("via")));
    }
    lines.add(row("began at", finding.text("transactionSite")));
    List<String> statements = finding.list("sql", String.class);
    lines.add(
        row(
            "SQL so far",
            statements.isEmpty()
                ? "none, but the connection is already taken"
                : statements.get(0)));
    statements.stream().skip(1).forEach(sql -> lines.add(row("", sql)));
    if (!fix(finding).isEmpty()) {
      lines.add(row("fix", fix(finding)));
    }
    return lines;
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
