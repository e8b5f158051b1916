package dev.txhound.support.sql;

import java.util.Locale;
import java.util.Set;

/**
 * Copies masked SQL without the tails of its long column lists, so that the table and the condition
 * fit. It only leaves text out, so it cannot bring a secret back.
 */
public final class ColumnLists {
  private static final Set<String> BEGIN_A_LIST = Set.of("SELECT", "SET");
  private static final Set<String> BEFORE_A_BRACKETED_LIST = Set.of("INSERT", "VALUES");
  private static final Set<String> END_A_LIST =
      Set.of(
          "COMMIT",
          "DELETE",
          "EXCEPT",
          "FROM",
          "INSERT",
          "INTERSECT",
          "INTO",
          "LIMIT",
          "ON",
          "ORDER",
          "RETURNING",
          "SELECT",
          "UNION",
          "UPDATE",
          "WHERE");

  /** With these, a qualified or quoted name is one word, and never taken for a keyword. */
  private static final String NAME_MARKS = "_$.\"`[]@";

  private final int charsPerList;
  private final StringBuilder kept = new StringBuilder();
  private final StringBuilder word = new StringBuilder();
  private int depth;
  private boolean afterDistinct;
  private boolean bracketBeginsList;

  // A list within another's item is part of that item.
  private boolean inList;
  private int listDepth;
  private int listStart;
  private int lastComma;
  private boolean dropping;

  /** A list keeps its first item, however long that is. */
  ColumnLists(int charsPerList) {
    this.charsPerList = charsPerList;
  }

  public static String shorten(String masked, int charsPerList) {
    ColumnLists lists = new ColumnLists(charsPerList);
    lists.append(masked);
    return lists.finish().toString();
  }

  void append(CharSequence masked) {
    for (int i = 0; i < masked.length(); i++) {
      char c = masked.charAt(i);
      if (Character.isLetterOrDigit(c) || NAME_MARKS.indexOf(c) >= 0) {
        word.append(c);
      } else {
        endWord();
        readMark(c);
      }
    }
  }

  int length() {
    return kept.length() + word.length();
  }

  StringBuilder finish() {
    endWord();
    return kept;
  }

  private void endWord() {
    if (word.length() == 0) {
      return;
    }
    String upper = word.toString().toUpperCase(Locale.ROOT);
    // IS DISTINCT FROM and DISTINCT ON stand within a list.
    if (inList && depth == listDepth && !afterDistinct && END_A_LIST.contains(upper)) {
      kept.append(dropping ? " " : "");
      endList();
    }
    if (!dropping) {
      kept.append(word);
    }
    if (!inList && BEGIN_A_LIST.contains(upper)) {
      beginList();
    }
    bracketBeginsList |= !inList && BEFORE_A_BRACKETED_LIST.contains(upper);
    afterDistinct = upper.equals("DISTINCT");
    word.setLength(0);
  }

  private void readMark(char mark) {
    depth += mark == '(' ? 1 : mark == ')' ? -1 : 0;
    if (mark == ';' || depth < listDepth) {
      endList();
    }
    if (dropping) {
      return;
    }
    if (mark == ',' && inList && depth == listDepth) {
      if (kept.length() - listStart > charsPerList && lastComma > 0) {
        kept.setLength(lastComma);
        kept.append(", ...");
        dropping = true;
        return;
      }
      lastComma = kept.length();
    }
    kept.append(mark);
    if (mark == '(' && bracketBeginsList) {
      beginList();
    }
  }

  private void beginList() {
    inList = true;
    bracketBeginsList = false;
    listDepth = depth;
    listStart = kept.length();
    lastComma = 0;
  }

  private void endList() {
    inList = false;
    dropping = false;
    listDepth = Integer.MIN_VALUE;
  }
}
