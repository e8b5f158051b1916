package dev.txhound.report;

import dev.txhound.config.BaselineEntry;
import dev.txhound.config.Level;
import dev.txhound.log.FindingText;
import dev.txhound.log.LogRecord;
import dev.txhound.stack.Site;

/** One finding over all JVMs. */
final class FindingSummary {
  /** The first sighting, which supplies the lines, the SQL and the stack. */
  LogRecord first;

  /**
   * Whether a baseline has it: that of every JVM that saw it, or one that the command was given.
   */
  boolean known = true;

  long count;
  long blocked;
  long ioNanos;
  long overrunNanos;

  FindingSummary(LogRecord first) {
    this.first = first;
  }

  /** JVMs may differ in their options, and a violation in any of them is one. */
  void alsoSeenAs(LogRecord sighting) {
    known &= sighting.is("known");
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

  boolean isNewViolation() {
    return isViolation() && !known;
  }

  /** Whether it stands for all the findings of its rule that were past a JVM's limit. */
  boolean isOverflow() {
    return first.text("identity").equals(first.text("rule") + " other");
  }

  Site site(String field) {
    return Site.parse(first.text(field));
  }

  BaselineEntry entry() {
    return BaselineEntry.of(
        first.text("rule"),
        site("transactionSite"),
        first.text("via").isEmpty() ? null : site("via"),
        site("site"));
  }

  String headline() {
    return FindingText.headline(first, known);
  }

  long lostNanos() {
    return ioNanos + overrunNanos;
  }
}
