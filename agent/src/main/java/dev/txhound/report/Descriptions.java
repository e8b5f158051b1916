package dev.txhound.report;

import dev.txhound.log.LogRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies what describes a finding, keeping each frame and statement once, within a budget. */
final class Descriptions {
  private static final long BUDGET_BYTES = 32 << 20;
  private static final int BYTES_PER_ENTRY = 80;
  private static final int BYTES_PER_REFERENCE = 4;
  private static final List<String> TEXTS =
      List.of(
          "identity",
          "rule",
          "level",
          "site",
          "transactionSite",
          "operation",
          "target",
          "via",
          "activity",
          "handedOffAt",
          "awaitedAt",
          "hint",
          "holding",
          "route",
          "traceId");

  private final Map<String, String> lines = new HashMap<>();
  private long spentBytes;
  private boolean dropped;

  LogRecord copy(LogRecord finding) {
    LogRecord copy = new LogRecord(LogRecord.FINDING).with("time", finding.number("time"));
    for (String name : TEXTS) {
      String text = finding.text(name);
      copy.with(name, text.isEmpty() ? null : text);
    }
    return copy.with("sql", lines(finding, "sql")).with("stack", lines(finding, "stack"));
  }

  /** Past the budget, none. */
  List<String> lines(LogRecord record, String field) {
    List<String> read = record.list(field, String.class);
    if (spentBytes > BUDGET_BYTES) {
      dropped |= !read.isEmpty();
      return List.of();
    }
    List<String> kept = new ArrayList<>(read.size());
    for (String line : read) {
      String known = lines.putIfAbsent(line, line);
      spentBytes += BYTES_PER_REFERENCE + (known == null ? BYTES_PER_ENTRY + line.length() : 0);
      kept.add(known == null ? line : known);
    }
    return kept;
  }

  boolean droppedAny() {
    return dropped;
  }
}
