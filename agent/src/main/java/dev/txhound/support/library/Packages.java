package dev.txhound.support.library;

import java.util.Set;

/** What package names tell about their owners. */
public final class Packages {
  /** Name parts that many unrelated owners share. */
  private static final Set<String> SHARED_PARTS =
      Set.of(
          "com", "org", "net", "edu", "gov", "dev", "app", "info", "github", "gitlab", "apache",
          "eclipse");

  private Packages() {}

  /**
   * The part of a name that stands for its owner: {@code com.shop} of {@code com.shop.pay.Card}.
   */
  public static String root(String className) {
    int start = 0;
    for (int dot; (dot = className.indexOf('.', start)) >= 0; start = dot + 1) {
      if (dot - start > 2 && !SHARED_PARTS.contains(className.substring(start, dot))) {
        return className.substring(0, dot);
      }
    }
    return className.substring(0, Math.max(0, start - 1));
  }

  public static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
