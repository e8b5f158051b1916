package dev.txhound.watch.live;

import static dev.txhound.log.FindingText.row;

import dev.txhound.log.FindingText;
import dev.txhound.log.HolderText;
import dev.txhound.log.LogRecord;
import dev.txhound.log.field.DryFields;
import dev.txhound.log.field.DryHolderFields;
import java.util.ArrayList;
import java.util.List;

/** What the console says of a dry pool. */
final class DryText {
  private static final int MAX_GROUPS = 5;

  private DryText() {}

  static String of(LogRecord<DryFields> spell) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "pool "
            + FindingText.printable(spell.text(DryFields.POOL))
            + " ran dry, with "
            + spell.number(DryFields.IN_USE)
            + " in use and "
            + spell.number(DryFields.WAITING)
            + " waiting");
    List<LogRecord<DryHolderFields>> groups = spell.items(DryFields.HOLDERS);
    groups.stream().limit(MAX_GROUPS).forEach(group -> addGroup(lines, group));
    long others =
        groups.stream().skip(MAX_GROUPS).mapToLong(one -> one.number(DryHolderFields.COUNT)).sum();
    if (others > 0) {
      lines.add("  and " + others + " more, which the report lists");
    }
    return String.join(System.lineSeparator(), lines);
  }

  private static void addGroup(List<String> lines, LogRecord<DryHolderFields> group) {
    long count = group.number(DryHolderFields.COUNT);
    lines.add(
        "  "
            + count
            + (count == 1 ? " connection is " : " connections are ")
            + (group.is(DryHolderFields.INFERRED) ? "probably " : "")
            + FindingText.printable(HolderText.doing(group)));
    addRow(lines, "now at", group.text(DryHolderFields.AT));
    addRow(lines, "borrowed at", group.text(DryHolderFields.SITE));
    addRow(lines, "request", group.text(DryHolderFields.ROUTE));
  }

  private static void addRow(List<String> lines, String label, String text) {
    if (!text.isEmpty()) {
      lines.add("  " + row(label, text));
    }
  }
}
