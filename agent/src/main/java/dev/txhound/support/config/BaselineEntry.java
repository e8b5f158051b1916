package dev.txhound.support.config;

import static java.util.stream.Collectors.toList;

import dev.txhound.support.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a baseline: a rule, and the methods from the transaction's opener to the call. It has
 * no line number and no target, and is plain ASCII, so that no shell or editor can garble it.
 *
 * <p>A <em>chain</em> has each method down to the client's. The other form has at most three, and
 * stands for whatever the last of them calls.
 */
public final class BaselineEntry implements Comparable<BaselineEntry> {
  static final String LINK = " => ";
  private static final String ARROW = " -> ";
  private static final String RESERVED = "#*(),;\\\"";
  private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");
  private static final int MAX_METHODS = 3;
  private static final int MAX_METHODS_OF_CHAIN = 2048;

  public final String rule;

  /** As {@link Site#methodId}s. */
  public final List<String> methods = new ArrayList<>();

  public final boolean isChain;
  private final String text;

  private BaselineEntry(String rule, List<String> all, boolean isChain) {
    StringBuilder line = new StringBuilder(rule);
    for (String method : all) {
      if (isChain || methods.isEmpty() || !method.equals(methods.get(methods.size() - 1))) {
        line.append(methods.isEmpty() ? " " : isChain ? LINK : ARROW).append(escape(method));
        methods.add(method);
      }
    }
    this.rule = rule;
    this.isChain = isChain;
    this.text = line.toString();
  }

  public static BaselineEntry of(String rule, Site opener, @Nullable Site via, Site site) {
    return new BaselineEntry(
        rule,
        List.of(opener.methodId(), (via == null ? site : via).methodId(), site.methodId()),
        false);
  }

  /** Takes two methods or more. */
  public static BaselineEntry ofChain(String rule, List<String> methods) {
    return new BaselineEntry(
        rule, methods.subList(0, Math.min(methods.size(), MAX_METHODS_OF_CHAIN)), true);
  }

  /** Reads a line that is neither blank nor a comment. */
  public static BaselineEntry parse(String line) throws BadOptionException {
    String[] words = line.split("\\s+", 2 * MAX_METHODS_OF_CHAIN + 1);
    String rule = words[0].toLowerCase(Locale.ROOT);
    List<String> rules = Stream.of(Rule.values()).map(Rule::toString).collect(toList());
    if (rule.matches("<{7}|={7}|>{7}|\\|{7}")) {
      throw new BadOptionException(
          "a merge conflict is not resolved; keep the entries of both sides");
    }
    if (!rules.contains(rule)) {
      throw new BadOptionException(
          "it starts with no rule; did you mean '" + Spelling.nearest(rule, rules) + "'?");
    }
    boolean isChain = words.length > 2 && words[2].equals(LINK.strip());
    List<String> methods = new ArrayList<>();
    boolean wellFormed = words.length % 2 == 0 && (isChain || words.length <= 2 * MAX_METHODS);
    for (int i = 1; wellFormed && i < words.length; i += 2) {
      wellFormed =
          isMethod(words[i]) && (i == 1 || words[i - 1].equals((isChain ? LINK : ARROW).strip()));
      methods.add(unescape(words[i]));
    }
    if (!wellFormed) {
      throw new BadOptionException(
          "write the methods after the rule, as in 'com.shop.Orders.pay => com.shop.Gateway.charge',"
              + " or one to three methods with '->' between them");
    }
    return new BaselineEntry(rule, methods, isChain);
  }

  private static boolean isMethod(String word) {
    int dot = word.lastIndexOf('.');
    return dot > 0
        && dot < word.length() - 1
        && !word.contains(ARROW.strip())
        && !word.contains(LINK.strip())
        && ESCAPE.matcher(word).replaceAll("").chars().noneMatch(c -> RESERVED.indexOf(c) >= 0);
  }

  private static String escape(String method) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < method.length(); i++) {
      char c = method.charAt(i);
      if (c <= ' ' || c > '~' || RESERVED.indexOf(c) >= 0) {
        escaped.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  private static String unescape(String word) {
    return ESCAPE
        .matcher(word)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    String.valueOf((char) Integer.parseInt(match.group(1), 16))));
  }

  /** The method that opens the transaction. */
  public String opener() {
    return methods.get(0);
  }

  /** Whether the two are the same, or are chains that are the same as far as both go. */
  public boolean agreesWith(BaselineEntry other) {
    return equals(other)
        || (isChain
            && other.isChain
            && (text.startsWith(other.text + LINK) || other.text.startsWith(text + LINK)));
  }

  /**
   * How many of its methods would have had to be renamed or moved, to make the other of it. Zero if
   * the two are too unlike for that.
   */
  public int changesTo(BaselineEntry other) {
    int shared = Math.min(methods.size(), other.methods.size());
    if (!rule.equals(other.rule)
        || isChain != other.isChain
        || (!isChain && methods.size() != other.methods.size())) {
      return 0;
    }
    int changes = 0;
    Set<String> kinds = new HashSet<>();
    for (int i = 0; i < shared; i++) {
      Site before = Site.parse(methods.get(i) + "()");
      Site after = Site.parse(other.methods.get(i) + "()");
      if (!methods.get(i).equals(other.methods.get(i))) {
        changes++;
        if (before.method().equals(after.method())) {
          // A package moves with all of its classes.
          kinds.add("moved");
        } else if (before.className().equals(after.className())) {
          // An interface's method is renamed with its implementation.
          kinds.add(before.method());
        } else {
          return 0;
        }
      }
    }
    return kinds.size() == 1 ? changes : 0;
  }

  @Override
  public int compareTo(BaselineEntry other) {
    return text.compareTo(other.text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BaselineEntry && text.equals(((BaselineEntry) other).text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
