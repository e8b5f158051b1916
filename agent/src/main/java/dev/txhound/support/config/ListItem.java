package dev.txhound.support.config;

/** One item of {@code allow} or {@code io}, as it was written. */
public final class ListItem {
  private final String text;
  private volatile boolean matched;

  ListItem(String text) {
    this.text = text;
  }

  /** Notes a match, and returns the same. */
  boolean noting(boolean matches) {
    if (matches && !matched) {
      matched = true;
    }
    return matches;
  }

  public boolean hasMatched() {
    return matched;
  }

  @Override
  public String toString() {
    return text;
  }
}
