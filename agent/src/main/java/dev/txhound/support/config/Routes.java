package dev.txhound.support.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Patterns of requests, such as {@code GET *} and {@code POST /reports/*}. */
public final class Routes {
  private static final Pattern METHOD_AND_PATH = Pattern.compile("(\\*|\\p{Alpha}+)\\s+([/*]\\S*)");

  private final List<Wildcard> patterns = new ArrayList<>();

  Routes(Source source) throws BadOptionException {
    for (String entry : source.list("routes")) {
      Matcher parts = METHOD_AND_PATH.matcher(entry.equals("*") ? "* *" : entry);
      if (!parts.matches()) {
        throw source.badValue(
            "routes", entry, "write a method and a path, as in 'GET *' or 'POST /reports/*'");
      }
      patterns.add(new Wildcard(parts.group(1).toUpperCase(Locale.ROOT) + " " + parts.group(2)));
    }
  }

  public boolean cover(String methodAndPath) {
    return patterns.stream().anyMatch(pattern -> pattern.matches(methodAndPath));
  }
}
