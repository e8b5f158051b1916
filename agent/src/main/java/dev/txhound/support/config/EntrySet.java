package dev.txhound.support.config;

import java.util.NavigableSet;
import java.util.TreeSet;

/** Entries of a baseline, among which one that agrees with a given one is quickly found. */
public final class EntrySet {
  private final NavigableSet<String> texts = new TreeSet<>();

  public void add(BaselineEntry entry) {
    texts.add(entry.toString());
  }

  /** See {@link BaselineEntry#agreesWith}. */
  public boolean covers(BaselineEntry entry) {
    String text = entry.toString();
    int opener = text.indexOf(BaselineEntry.LINK);
    // The opener alone is an entry of the other form.
    for (int end = opener < 0 ? -1 : text.indexOf(BaselineEntry.LINK, opener + 1);
        end > 0;
        end = text.indexOf(BaselineEntry.LINK, end + 1)) {
      if (texts.contains(text.substring(0, end))) {
        return true;
      }
    }
    return texts.contains(text) || hasLonger(entry);
  }

  /** Whether it has a chain that goes on from the end of this one. */
  public boolean hasLonger(BaselineEntry entry) {
    String start = entry + BaselineEntry.LINK;
    String next = texts.ceiling(start);
    return entry.isChain && next != null && next.startsWith(start);
  }
}
