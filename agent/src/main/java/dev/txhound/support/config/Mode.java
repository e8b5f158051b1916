package dev.txhound.support.config;

import java.util.Locale;

/** What a violation leads to. */
public enum Mode {
  REPORT,
  BLOCK,
  FAIL,
  OFF;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
