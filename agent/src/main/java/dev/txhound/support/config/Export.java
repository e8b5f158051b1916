package dev.txhound.support.config;

import java.util.Locale;

/** Where findings go beside the log and the console. */
public enum Export {
  OTEL,
  JFR,
  SLF4J;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
