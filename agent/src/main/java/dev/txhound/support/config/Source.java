package dev.txhound.support.config;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;

/** The options that one of the four sources gave, as text. */
final class Source {
  private static final List<String> SINGLE_KEYS =
      List.of(
          "mode",
          "dir",
          "long",
          "wait",
          "config",
          "baseline",
          "zombies",
          "deadline",
          "call-timeout",
          "disk",
          "records",
          "service",
          "metrics");
  private static final List<String> KEYS =
      List.of(
          "mode",
          "dir",
          "long",
          "wait",
          "config",
          "violations",
          "warnings",
          "ignore",
          "allow",
          "io",
          "export",
          "baseline",
          "packages",
          "zombies",
          "deadline",
          "routes",
          "call-timeout",
          "disk",
          "records",
          "service",
          "metrics");
  static final String PROPERTY_PREFIX = "txhound.";
  private static final String VARIABLE_PREFIX = "TXHOUND_";

  private final String name;
  private final Map<String, List<String>> values = new HashMap<>();

  Source(String name) {
    this.name = name;
  }

  static Source ofFlag(String flag) throws BadOptionException {
    return ofPairs(flag, "the -javaagent flag");
  }

  static Source ofPairs(String flag, String name) throws BadOptionException {
    Source source = new Source(name);
    String previousKey = "";
    for (String pair : flag.split(",", -1)) {
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        previousKey = pair.substring(0, equals).strip();
        source.add(previousKey, pair.substring(equals + 1));
      } else if (!pair.isBlank()) {
        throw source.bad(
            "'" + pair + "' is not key=value", "did you mean '" + asPair(pair, previousKey) + "'?");
      }
    }
    return source;
  }

  private static String asPair(String word, String previousKey) {
    if (KEYS.contains(previousKey) && !SINGLE_KEYS.contains(previousKey)) {
      return previousKey + "=" + word;
    }
    return Arrays.stream(Mode.values()).anyMatch(mode -> mode.toString().equals(word))
        ? "mode=" + word
        : Spelling.nearest(word, KEYS) + "=...";
  }

  static Source ofProperties(Properties properties) throws BadOptionException {
    Source source = new Source("the -Dtxhound properties");
    for (String key : properties.stringPropertyNames()) {
      if (key.startsWith(PROPERTY_PREFIX)) {
        source.add(key.substring(PROPERTY_PREFIX.length()), properties.getProperty(key));
      }
    }
    return source;
  }

  /** An unknown variable only warns: Kubernetes sets several for a service named txhound. */
  static Source ofEnvironment(Map<String, String> environment, Consumer<String> warnings)
      throws BadOptionException {
    Source source = new Source("the TXHOUND_ variables");
    List<String> unknown = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      if (!variable.getKey().startsWith(VARIABLE_PREFIX)) {
        continue;
      }
      String key =
          variable
              .getKey()
              .substring(VARIABLE_PREFIX.length())
              .toLowerCase(Locale.ROOT)
              .replace('_', '-');
      if (!KEYS.contains(key)) {
        String nearest =
            VARIABLE_PREFIX
                + Spelling.nearest(key, KEYS).toUpperCase(Locale.ROOT).replace('-', '_');
        unknown.add(variable.getKey() + " (nearest is " + nearest + ")");
      } else if (!variable.getValue().isBlank()) {
        source.add(key, variable.getValue());
      }
    }
    if (!unknown.isEmpty()) {
      Collections.sort(unknown);
      warnings.accept("ignoring unknown variable " + String.join(", ", unknown));
    }
    return source;
  }

  void add(String key, String value) throws BadOptionException {
    if (!KEYS.contains(key)) {
      throw bad(
          "unknown option '" + key + "'", "did you mean '" + Spelling.nearest(key, KEYS) + "'?");
    }
    List<String> given = values.getOrDefault(key, new ArrayList<>());
    values.put(key, given);
    if (!SINGLE_KEYS.contains(key)) {
      for (String item : value.split(",", -1)) {
        if (!item.isBlank()) {
          given.add(item.strip());
        }
      }
    } else if (given.isEmpty() || given.contains(value.strip())) {
      given.add(value.strip());
    } else {
      throw bad("'" + key + "' is both '" + given.get(0) + "' and '" + value + "'", "keep one");
    }
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  /** Whether it gives a value for something that is off by default. */
  boolean turnsOn(String key) {
    return has(key) && !single(key).equalsIgnoreCase("off");
  }

  List<String> list(String key) {
    return values.getOrDefault(key, List.of());
  }

  String single(String key) {
    return list(key).get(0);
  }

  BadOptionException badValue(String key, String value, String advice) {
    return bad("bad value '" + value + "' for '" + key + "'", advice);
  }

  BadOptionException bad(String problem, String advice) {
    return new BadOptionException(problem + " in " + name + "; " + advice);
  }
}
