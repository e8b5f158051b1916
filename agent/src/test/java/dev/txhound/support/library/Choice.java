package dev.txhound.support.library;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One alternative or group of a pattern, such as {@code b} in {@code (a|b)c}. */
final class Choice {
  private static final Pattern TOKEN = Pattern.compile("\\\\.|\\[.*?]|\\(\\?|.");

  private final String text;
  private final int start;

  /** The same pattern with an empty group at the choice's start. */
  private final Pattern marked;

  private Choice(String pattern, int start) {
    this.start = start;
    text = pattern.substring(start).split("[|)]", 2)[0];
    marked = Pattern.compile(pattern.substring(0, start) + "(?<taken>)" + pattern.substring(start));
  }

  /** But for those in a look-ahead, or in a group that does not capture. */
  static List<Choice> allIn(Pattern pattern) {
    String text = pattern.pattern();
    List<Choice> all = new ArrayList<>(List.of(new Choice(text, 0)));
    Deque<Boolean> isExempt = new ArrayDeque<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group().equals(")")) {
        isExempt.pop();
      } else if (token.group().startsWith("(")) {
        isExempt.push(token.group().startsWith("(?"));
      }
      if (token.group().matches("[(|]") && !isExempt.contains(true)) {
        all.add(new Choice(text, token.end()));
      }
    }
    return all;
  }

  boolean isTakenBy(String name) {
    Matcher match = marked.matcher(name);
    return match.matches() && match.group("taken") != null;
  }

  @Override
  public String toString() {
    return text + " (at " + start + ")";
  }
}
