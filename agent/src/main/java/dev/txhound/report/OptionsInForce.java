package dev.txhound.report;

import static java.util.stream.Collectors.toList;

import dev.txhound.log.LogRecord;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the JVMs were told to let pass, or to count as I/O. */
public final class OptionsInForce {
  private static final int MAX_ITEMS = 1000;
  private static final List<String> MATCHING_KEYS = List.of("allow", "io");
  private static final List<String> KEYS = List.of("allow", "io", "warnings", "ignore");

  /** As {@code key=item}. */
  public final Set<String> all = new TreeSet<>();

  private final Set<String> matched = new HashSet<>();

  void add(LogRecord options) {
    for (String key : KEYS) {
      options
          .list(key, String.class)
          .forEach(item -> Bounded.addText(all, MAX_ITEMS, key + "=" + item));
      for (String item :
          options.list(MATCHING_KEYS.contains(key) ? key + "Matched" : key, String.class)) {
        if (all.contains(key + "=" + item)) {
          matched.add(key + "=" + item);
        }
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
