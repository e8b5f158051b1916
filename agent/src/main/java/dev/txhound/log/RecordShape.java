package dev.txhound.log;

import static java.util.stream.Collectors.toSet;

import dev.txhound.config.Level;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a sound record from JSON that only looks like one. A field that was retyped on the way
 * would otherwise read as absent, and its finding as none.
 */
final class RecordShape {
  private static final Pattern WORD = Pattern.compile("[a-z][a-z-]{0,99}");
  private static final Set<String> LEVELS =
      Stream.of(Level.values()).map(Level::toString).collect(toSet());

  private RecordShape() {}

  /** What every format has. */
  static boolean hasHead(LogRecord record) {
    return record.number("format") >= 1
        && !record.text("jvm").isEmpty()
        && isWhole(record, "seq")
        && record.number("seq") >= 0;
  }

  /** A later version may add types, which are words too. */
  static boolean hasSoundBody(LogRecord record) {
    switch (record.type()) {
      case LogRecord.FINDING:
        return isWhole(record, "count")
            && LEVELS.contains(record.text("level"))
            && WORD.matcher(record.text("rule")).matches()
            && !record.text("identity").isEmpty();
      case LogRecord.REPEATS:
        return isWhole(record, "count");
      default:
        return WORD.matcher(record.type()).matches();
    }
  }

  /** Some tools write a whole number with a point. */
  private static boolean isWhole(LogRecord record, String name) {
    Object value = record.fields.get(name);
    long whole = record.number(name);
    return value instanceof Number
        && ((Number) value).doubleValue() == (double) whole
        && whole != Long.MAX_VALUE;
  }
}
