package dev.txhound.watch.live;

import dev.txhound.log.FindingText;
import java.util.HashSet;
import java.util.Set;

/** The values that one label has had. Past a limit, new ones are "other". */
final class LabelValues {
  static final String OTHER = "other";

  private final int limit;
  private final Set<String> given = new HashSet<>();

  LabelValues(int limit) {
    this.limit = limit;
  }

  /** The first to come keep their names for good, or counters would jump between series. */
  boolean admits(String value) {
    return given.contains(value) || (given.size() < limit && given.add(value));
  }

  String of(String value) {
    return admits(value) ? FindingText.printable(value) : OTHER;
  }
}
