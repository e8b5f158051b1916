package dev.txhound.support.library;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Takes down what one integration knows about the names of its library. */
public final class Library {
  private final Libraries all;
  private final List<String> packages;

  Library(Libraries all, List<String> packages) {
    this.all = all;
    this.packages = packages;
  }

  /** Gives a role to each class whose name starts with one of these. */
  public void classes(Role role, String... prefixes) {
    all.add(role, prefixes);
  }

  /** Gives a role to all of its packages. */
  public void is(Role role) {
    all.add(role, packages.toArray(new String[0]));
  }

  /** Names the test doubles that it generates, by a pattern for the whole class name. */
  public void mocks(String pattern) {
    all.mocks.add(Pattern.compile(pattern));
  }

  /** See {@link GeneratedNames#proxies}. */
  public void proxies(String pattern, String writtenClass) {
    all.generated.proxies(pattern, writtenClass);
  }

  /** See {@link GeneratedNames#closures}. */
  public void closures(String pattern) {
    all.generated.closures(pattern);
  }

  /** See {@link GeneratedNames#methods}. */
  public void methods(String pattern, String writtenMethod) {
    all.generated.methods(pattern, writtenMethod);
  }

  /**
   * Says why a connection is still out while a method whose {@code Class.method} starts so runs. A
   * class has one hint at most.
   */
  public void hint(String methodPrefix, String text) {
    int dot = methodPrefix.lastIndexOf('.');
    all.hints.put(methodPrefix.substring(0, dot), Map.entry(methodPrefix.substring(dot + 1), text));
  }

  /**
   * Names the part of a source map that leads from inlined code to its call, for files of this
   * ending.
   */
  public void inlines(String ending, String stratum) {
    all.strataOfCalls.put(ending, stratum);
  }
}
