package dev.txhound.report;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.OptionsFields;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the JVMs were told to let pass, or to count as I/O. */
public final class OptionsInForce {
  private static final int MAX_ITEMS = 1000;

  /** As {@code key=item}. */
  public final Set<String> all = new TreeSet<>();

  private final Set<String> matched = new HashSet<>();

  void add(LogRecord<OptionsFields> options) {
    add(options, OptionsFields.ALLOW, OptionsFields.ALLOW_MATCHED);
    add(options, OptionsFields.IO, OptionsFields.IO_MATCHED);
    // A lowered rule has nothing to match.
    add(options, OptionsFields.WARNINGS, OptionsFields.WARNINGS);
    add(options, OptionsFields.IGNORE, OptionsFields.IGNORE);
  }

  private void add(
      LogRecord<OptionsFields> options,
      Field<OptionsFields, List<String>> given,
      Field<OptionsFields, List<String>> matching) {
    String key = given.name + "=";
    options.texts(given).forEach(item -> Bounded.addText(all, MAX_ITEMS, key + item));
    for (String item : options.texts(matching)) {
      if (all.contains(key + item)) {
        matched.add(key + item);
      }
    }
  }

  void addAll(OptionsInForce more) {
    more.all.forEach(item -> Bounded.addText(all, MAX_ITEMS, item));
    more.matched.stream().filter(all::contains).forEach(matched::add);
  }

  /** Those that matched nothing in any JVM. */
  public List<String> unmatched() {
    return all.stream().filter(item -> !matched.contains(item)).collect(toList());
  }

  /** One for each, for people. */
  public List<String> lines() {
    return all.stream()
        .map(item -> item + (matched.contains(item) ? "" : ", which matched nothing"))
        .collect(toList());
  }
}
