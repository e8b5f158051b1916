package dev.txhound.support.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Methods given as {@code Class#method}, with or without a package, and with wildcards. */
public final class MethodList {
  private static final String METHOD =
      "[\\p{javaJavaIdentifierPart}.*]+#[\\p{javaJavaIdentifierPart}<>*]+";

  private static final class Listed {
    final ListItem item;
    final Wildcard type;
    final Wildcard typeInAnyPackage;
    final Wildcard method;

    Listed(ListItem item) {
      String[] names = item.toString().split("#", 2);
      this.item = item;
      this.type = new Wildcard(dotted(names[0]));
      this.typeInAnyPackage = new Wildcard("*." + dotted(names[0]));
      this.method = new Wildcard(names[1]);
    }

    boolean isOf(String className) {
      return type.matches(dotted(className)) || typeInAnyPackage.matches(dotted(className));
    }
  }

  private final List<Listed> all = new ArrayList<>();

  MethodList() {}

  void add(Source source, String key, ListItem item) throws BadOptionException {
    if (!item.toString().matches(METHOD)) {
      throw source.badValue(key, item.toString(), "write a method as in 'com.shop.Gateway#charge'");
    }
    all.add(new Listed(item));
  }

  private static String dotted(String className) {
    return className.replace('$', '.');
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  /** A null class or method stands for any, and is no match of an item. */
  public boolean covers(@Nullable String className, @Nullable String method) {
    boolean covered = false;
    for (Listed listed : all) {
      if ((method == null || listed.method.matches(method))
          && (className == null || listed.isOf(className))) {
        covered = true;
        listed.item.noting(className != null && method != null);
      }
    }
    return covered;
  }
}
