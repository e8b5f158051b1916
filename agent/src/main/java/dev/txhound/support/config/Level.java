package dev.txhound.support.config;

import java.util.Locale;

/** How seriously a rule is taken. Only violations are blocked or fail a run. */
public enum Level {
  VIOLATION("violations"),
  WARNING("warnings"),
  IGNORED("ignore");

  public final String optionKey;

  Level(String optionKey) {
    this.optionKey = optionKey;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
