package dev.txhound.report;

import dev.txhound.config.Level;
import dev.txhound.log.LogRecord;

/** One finding over all JVMs. */
final class FindingSummary {
  /** The first sighting, which supplies the lines, the SQL and the stack. */
  LogRecord first;

  long count;
  long blocked;
  long ioNanos;
  long overrunNanos;

  FindingSummary(LogRecord first) {
    this.first = first;
  }

  /** JVMs may differ in their options, and a violation in any of them is one. */
  void alsoSeenAs(LogRecord sighting) {
    boolean sameLevel = isViolation(sighting) == isViolation(first);
    if (sameLevel ? sighting.number("time") < first.number("time") : isViolation(sighting)) {
      first = sighting;
    }
  }

  void add(LogRecord figures) {
    count += figures.number("count");
    blocked += figures.number("blocked");
    ioNanos += figures.number("ioNanos");
    overrunNanos += figures.number("overrunNanos");
  }

  boolean isViolation() {
    return isViolation(first);
  }

  private static boolean isViolation(LogRecord finding) {
    return finding.text("level").equals(Level.VIOLATION.toString());
  }

  long lostNanos() {
    return ioNanos + overrunNanos;
  }
}
