package dev.txhound.config;

import static java.util.stream.Collectors.toList;

import dev.txhound.stack.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a baseline: a rule, and the methods from the transaction's opener to the call. It has
 * no line number and no target, and is plain ASCII, so that no shell or editor can garble it.
 */
public final class BaselineEntry implements Comparable<BaselineEntry> {
  private static final String ARROW = "->";
  private static final String RESERVED = "#*(),;\\\"";
  private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");
  private static final int MAX_WORDS = 6;

  private final String opener;
  private final String text;

  private BaselineEntry(String rule, List<String> methods) {
    StringBuilder line = new StringBuilder(rule);
    String previous = "";
    for (String method : methods) {
      if (!method.equals(previous)) {
        line.append(previous.isEmpty() ? " " : " " + ARROW + " ").append(escape(method));
      }
      previous = method;
    }
    this.opener = methods.get(0);
    this.text = line.toString();
  }

  public static BaselineEntry of(String rule, Site opener, @Nullable Site via, Site site) {
    return new BaselineEntry(
        rule, List.of(opener.methodId(), (via == null ? site : via).methodId(), site.methodId()));
  }

  /** Reads a line that is neither blank nor a comment. */
  static BaselineEntry parse(String line) throws BadOptionException {
    String[] words = line.split("\\s+", MAX_WORDS + 1);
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
    List<String> methods = new ArrayList<>();
    boolean wellFormed = words.length <= MAX_WORDS && words.length % 2 == 0;
    for (int i = 1; wellFormed && i < words.length; i += 2) {
      wellFormed = isMethod(words[i]) && (i == 1 || words[i - 1].equals(ARROW));
      methods.add(unescape(words[i]));
    }
    if (!wellFormed) {
      throw new BadOptionException(
          "write one to three methods after the rule, as in"
              + " 'com.shop.Orders.pay -> com.shop.Gateway.charge'");
    }
    return new BaselineEntry(rule, methods);
  }

  private static boolean isMethod(String word) {
    int dot = word.lastIndexOf('.');
    return dot > 0
        && dot < word.length() - 1
        && !word.contains(ARROW)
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

  /** The {@link Site#methodId} of the method that opens the transaction. */
  public String opener() {
    return opener;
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
