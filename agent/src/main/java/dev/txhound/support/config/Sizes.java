package dev.txhound.support.config;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sizes such as {@code 100MB} and {@code 1.5GB}. A kilobyte is 1,000 bytes, a KiB 1,024. */
final class Sizes {
  private static final Pattern NUMBER_AND_UNIT =
      Pattern.compile("(\\d{1,7}(?:\\.\\d{1,6})?) ?([kmgt])(i?)b?");
  private static final long LEAST_BYTES = 10_000;

  private Sizes() {}

  static long parse(Source source, String key) throws BadOptionException {
    String value = source.single(key);
    Matcher parts = NUMBER_AND_UNIT.matcher(value.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw source.badValue(
          key,
          value,
          value.matches("\\d{1,7}")
              ? "did you mean '" + value + "MB'?"
              : "write a size, as in '500KB', '100MB' or '1.5GB'");
    }
    double unit =
        Math.pow(parts.group(3).isEmpty() ? 1000 : 1024, 1 + "kmgt".indexOf(parts.group(2)));
    long bytes = Math.round(Double.parseDouble(parts.group(1)) * unit);
    if (bytes < LEAST_BYTES) {
      throw source.badValue(key, value, "the least is '10KB'");
    }
    return bytes;
  }
}
