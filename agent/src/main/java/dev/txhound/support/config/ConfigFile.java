package dev.txhound.support.config;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the properties file that {@code config} names. */
final class ConfigFile {
  private static final int MAX_MEGABYTES = 1;

  /** Group 1 is an escape or a continued line. Any other backslash is part of a Windows path. */
  private static final Pattern BACKSLASH =
      Pattern.compile("(\\\\(?:[\\\\:=#!\r\n]|u\\p{XDigit}{4}))|\\\\");

  private static final Pattern TRAILING_COMMENT = Pattern.compile("(?s)\\s#.*");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*)\\1");

  private ConfigFile() {}

  static Source read(String path) throws BadOptionException {
    Source source = new Source(path);
    for (Map.Entry<String, String> entry : entries(path)) {
      String key = entry.getKey();
      if (key.startsWith(Source.PROPERTY_PREFIX)) {
        key = key.substring(Source.PROPERTY_PREFIX.length());
      }
      source.add(key, plain(entry.getValue()));
    }
    if (source.has("config")) {
      throw source.bad("'config' names another file", "move its options here");
    }
    return source;
  }

  private static List<Map.Entry<String, String>> entries(String path) throws BadOptionException {
    List<Map.Entry<String, String>> entries = new ArrayList<>();
    // Properties itself would keep only the last of a repeated key.
    Properties parser =
        new Properties() {
          private static final long serialVersionUID = 1;

          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            entries.add(Map.entry(key.toString(), value.toString()));
            return null;
          }
        };
    String text = new TextFile("the config file", path, MAX_MEGABYTES).text;
    try {
      parser.load(
          new StringReader(
              BACKSLASH
                  .matcher(text)
                  .replaceAll(match -> match.group(1) != null ? "$1" : "\\\\\\\\")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }

  private static String plain(String value) {
    String bare = TRAILING_COMMENT.matcher(value).replaceFirst("").strip();
    Matcher quoted = QUOTED.matcher(bare);
    return quoted.matches() ? quoted.group(2) : bare;
  }
}
