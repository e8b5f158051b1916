package dev.txhound.support.config;

/** A pattern in which {@code *} stands for any text. Never backtracks, unlike a regex. */
final class Wildcard {
  private final String[] pieces;

  Wildcard(String pattern) {
    pieces = pattern.split("\\*", -1);
  }

  boolean matches(String text) {
    int last = pieces.length - 1;
    if (last == 0) {
      return text.equals(pieces[0]);
    }
    if (!text.startsWith(pieces[0])) {
      return false;
    }
    int position = pieces[0].length();
    for (int i = 1; i < last; i++) {
      position = text.indexOf(pieces[i], position);
      if (position < 0) {
        return false;
      }
      position += pieces[i].length();
    }
    return text.length() - pieces[last].length() >= position && text.endsWith(pieces[last]);
  }
}
