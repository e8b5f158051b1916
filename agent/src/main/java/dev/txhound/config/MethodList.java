package dev.txhound.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Methods given as {@code Class#method}, with or without a package, and with wildcards. */
public final class MethodList {
  private static final String METHOD =
      "[\\p{javaJavaIdentifierPart}.*]+#[\\p{javaJavaIdentifierPart}<>*]+";

  /** Each a class and a method. */
  private final List<Map.Entry<Wildcard, Wildcard>> patterns = new ArrayList<>();

  MethodList() {}

  void add(Source source, String key, String entry) throws BadOptionException {
    if (!entry.matches(METHOD)) {
      throw source.badValue(key, entry, "write a method as in 'com.shop.Gateway#charge'");
    }
    int hash = entry.indexOf('#');
    String type = dotted(entry.substring(0, hash));
    Wildcard method = new Wildcard(entry.substring(hash + 1));
    patterns.add(Map.entry(new Wildcard(type), method));
    patterns.add(Map.entry(new Wildcard("*." + type), method));
  }

  private static String dotted(String className) {
    return className.replace('$', '.');
  }

  public boolean isEmpty() {
    return patterns.isEmpty();
  }

  /** A null class or method stands for any. */
  public boolean covers(@Nullable String className, @Nullable String method) {
    for (Map.Entry<Wildcard, Wildcard> pattern : patterns) {
      if ((method == null || pattern.getValue().matches(method))
          && (className == null || pattern.getKey().matches(dotted(className)))) {
        return true;
      }
    }
    return false;
  }
}
