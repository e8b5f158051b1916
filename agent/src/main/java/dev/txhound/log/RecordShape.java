package dev.txhound.log;

import static java.util.stream.Collectors.toSet;

import dev.txhound.log.field.CommonFields;
import dev.txhound.log.field.Field;
import dev.txhound.log.field.FindingFields;
import dev.txhound.log.field.RepeatsFields;
import dev.txhound.support.config.Level;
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
  static boolean hasHead(LogRecord<CommonFields> record) {
    return record.number(CommonFields.FORMAT) >= 1
        && !record.text(CommonFields.JVM).isEmpty()
        && isWhole(record, CommonFields.SEQ)
        && record.number(CommonFields.SEQ) >= 0;
  }

  /** A later version may add types, which are words too. */
  static boolean hasSoundBody(LogRecord<CommonFields> record) {
    if (record.isOf(FindingFields.TYPE)) {
      LogRecord<FindingFields> finding = record.as(FindingFields.TYPE);
      return isWhole(finding, FindingFields.COUNT)
          && LEVELS.contains(finding.text(FindingFields.LEVEL))
          && WORD.matcher(finding.text(FindingFields.RULE)).matches()
          && !finding.text(FindingFields.IDENTITY).isEmpty();
    }
    return record.isOf(RepeatsFields.TYPE)
        ? isWhole(record.as(RepeatsFields.TYPE), RepeatsFields.COUNT)
        : WORD.matcher(record.type).matches();
  }

  /** Some tools write a whole number with a point. */
  private static <R> boolean isWhole(LogRecord<R> record, Field<? super R, Long> field) {
    Object value = record.fields.get(field.name);
    long whole = record.number(field);
    return value instanceof Number
        && ((Number) value).doubleValue() == (double) whole
        && whole != Long.MAX_VALUE;
  }
}
