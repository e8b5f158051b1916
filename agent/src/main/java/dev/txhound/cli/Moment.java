package dev.txhound.cli;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a moment as people type it: an age, a date, a time of day, or an instant. */
final class Moment implements ITypeConverter<Instant> {
  private static final Map<String, Long> SECONDS_PER_UNIT =
      Map.of("S", 1L, "M", 60L, "MIN", 60L, "H", 3600L, "D", 86_400L, "W", 604_800L);
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(MIN|[SMHDW]) ?");
  private static final Pattern AGE = Pattern.compile("(?:" + AMOUNT + ")+(?:AGO)?");
  private static final Pattern DATE_AND_TIME =
      Pattern.compile(
          "(?<date>\\d{4}-\\d\\d-\\d\\d|TODAY|YESTERDAY)?[ T]?"
              + "(?<time>\\d?\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)? ?"
              + "(?<zone>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?");

  @Override
  public Instant convert(String text) {
    return parse(text, ZonedDateTime.now(ZoneId.systemDefault()));
  }

  static Instant parse(String typed, ZonedDateTime now) {
    String text = typed.strip().toUpperCase(Locale.ROOT);
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (text.equals("NOW")) {
      return now.toInstant();
    } else if (text.matches("\\d{10}|\\d{13}")) {
      return Instant.ofEpochMilli(Long.parseLong(text) * (text.length() == 10 ? 1000 : 1));
    } else if (AGE.matcher(text).matches()) {
      return now.toInstant().minusMillis(Math.round(ageInSeconds(text) * 1000));
    } else if (parts.matches() && (parts.group("date") != null || parts.group("time") != null)) {
      try {
        return onCalendar(parts, now).toInstant();
      } catch (DateTimeException e) {
        throw new TypeConversionException("there is no such date or time as '" + typed + "'");
      }
    }
    throw new TypeConversionException(
        "'"
            + typed
            + "' is no time; write one as in '2h', '14:30', 'yesterday', '2026-12-30 14:30'"
            + " or '2026-12-30T14:30:00Z'");
  }

  private static double ageInSeconds(String age) {
    return AMOUNT
        .matcher(age)
        .results()
        .mapToDouble(
            amount ->
                Double.parseDouble(amount.group(1))
                    * SECONDS_PER_UNIT.getOrDefault(amount.group(2), 0L))
        .sum();
  }

  private static ZonedDateTime onCalendar(Matcher parts, ZonedDateTime localNow) {
    String date = parts.group("date");
    String time = parts.group("time");
    String zone = parts.group("zone");
    ZonedDateTime now = zone == null ? localNow : localNow.withZoneSameInstant(ZoneId.of(zone));
    LocalTime clock =
        time == null
            ? LocalTime.MIDNIGHT
            : LocalTime.parse(time.charAt(1) == ':' ? "0" + time : time);
    // At three in the morning, 23:00 is last night.
    boolean yesterday = date == null ? clock.isAfter(now.toLocalTime()) : date.equals("YESTERDAY");
    LocalDate day =
        date != null && Character.isDigit(date.charAt(0))
            ? LocalDate.parse(date)
            : now.toLocalDate().minusDays(yesterday ? 1 : 0);
    return ZonedDateTime.of(day, clock, now.getZone());
  }
}
