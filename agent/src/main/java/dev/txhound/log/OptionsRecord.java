package dev.txhound.log;

import static java.util.stream.Collectors.toList;

import dev.txhound.config.Level;
import dev.txhound.config.ListItem;
import dev.txhound.config.Options;
import java.util.List;

/** The options that decide what is no violation, so that none switches the gate off unseen. */
final class OptionsRecord {
  private OptionsRecord() {}

  /** Without any of them, it has only its type. */
  static LogRecord of(Options options) {
    LogRecord record = new LogRecord(LogRecord.OPTIONS);
    add(record, "allow", options.allowItems());
    add(record, "io", options.ioItems());
    for (Level level : List.of(Level.WARNING, Level.IGNORED)) {
      List<String> rules = options.loweredTo(level);
      record.with(level.optionKey, rules.isEmpty() ? null : rules);
    }
    return record;
  }

  private static void add(LogRecord record, String key, List<ListItem> items) {
    if (!items.isEmpty()) {
      record
          .with(key, items.stream().map(ListItem::toString).collect(toList()))
          .with(
              key + "Matched",
              items.stream()
                  .filter(ListItem::hasMatched)
                  .map(ListItem::toString)
                  .collect(toList()));
    }
  }
}
