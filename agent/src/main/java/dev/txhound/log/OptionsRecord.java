package dev.txhound.log;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.field.Field;
import dev.txhound.log.field.OptionsFields;
import dev.txhound.support.config.Level;
import dev.txhound.support.config.ListItem;
import dev.txhound.support.config.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that decide what is no violation, so that none switches the gate off unseen. */
final class OptionsRecord {
  private OptionsRecord() {}

  /** Without any of them, it has only its type. */
  static LogRecord<OptionsFields> of(Options options) {
    LogRecord<OptionsFields> record = new LogRecord<>(OptionsFields.TYPE);
    add(record, OptionsFields.ALLOW, OptionsFields.ALLOW_MATCHED, options.allowItems());
    add(record, OptionsFields.IO, OptionsFields.IO_MATCHED, options.ioItems());
    return record
        .with(OptionsFields.WARNINGS, nullIfEmpty(options.loweredTo(Level.WARNING)))
        .with(OptionsFields.IGNORE, nullIfEmpty(options.loweredTo(Level.IGNORED)));
  }

  private static @Nullable List<String> nullIfEmpty(List<String> rules) {
    return rules.isEmpty() ? null : rules;
  }

  private static void add(
      LogRecord<OptionsFields> record,
      Field<OptionsFields, List<String>> given,
      Field<OptionsFields, List<String>> matched,
      List<ListItem> items) {
    if (!items.isEmpty()) {
      record
          .with(given, items.stream().map(ListItem::toString).collect(toList()))
          .with(
              matched,
              items.stream()
                  .filter(ListItem::hasMatched)
                  .map(ListItem::toString)
                  .collect(toList()));
    }
  }
}
