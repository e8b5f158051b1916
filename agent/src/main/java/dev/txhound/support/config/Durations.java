package dev.txhound.support.config;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations such as {@code 250ms} and {@code 1.5s}. */
final class Durations {
  private static final Pattern NUMBER_AND_UNIT =
      Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) ?([a-z]*)");
  private static final Map<String, Long> MILLIS_PER_UNIT =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);

  private Durations() {}

  static Duration parse(Source source, String key) throws BadOptionException {
    String value = source.single(key);
    Matcher parts = NUMBER_AND_UNIT.matcher(value.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw source.badValue(key, value, "write a duration, as in '500ms', '1.5s', '2m' or '1h'");
    }
    String number = parts.group(1);
    Long millisPerUnit = MILLIS_PER_UNIT.get(parts.group(2));
    if (millisPerUnit == null) {
      throw source.badValue(key, value, "did you mean " + spellings(number, parts.group(2)) + "?");
    }
    long millis = Math.round(Double.parseDouble(number) * millisPerUnit);
    if (millis == 0) {
      throw source.badValue(key, value, "the least is '1ms'");
    }
    return Duration.ofMillis(millis);
  }

  private static String spellings(String number, String unit) {
    if (unit.startsWith("mil") || unit.startsWith("ms")) {
      return "'" + number + "ms'";
    }
    return !unit.isEmpty() && MILLIS_PER_UNIT.containsKey(unit.substring(0, 1))
        ? "'" + number + unit.charAt(0) + "'"
        : "'" + number + "ms' or '" + number + "s'";
  }
}
