package dev.txhound.report;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Keeps collections from growing with the logs. */
public final class Bounded {
  public static final String OTHER = "other";

  private Bounded() {}

  /** The key's entry, or in a full map the one that stands for all the rest. */
  static <K, V> V entry(Map<K, V> map, int limit, K key, K other, Function<K, V> create) {
    V known = map.get(key);
    return known != null ? known : map.computeIfAbsent(map.size() < limit ? key : other, create);
  }

  static void addText(Set<String> texts, int limit, String text) {
    if (!text.isEmpty() && texts.size() < limit) {
      texts.add(text);
    }
  }
}
