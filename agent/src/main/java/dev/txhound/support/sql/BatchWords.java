package dev.txhound.support.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Boils a batch of Transact-SQL down to the words that give it its shape. What stands in
 * parentheses or in a {@code CASE} is left out, unless it asks for the transaction's state.
 */
final class BatchWords {
  static final String SUBQUERY = "(SELECT";
  static final String LEVELS = "@@TRANCOUNT";
  static final String STATE = "XACT_STATE";

  /** As in {@code <> -1}. */
  private static final int LONGEST_COMPARISON = 4;

  final List<String> words = new ArrayList<>();

  /** Keeps a variable or a column from being taken for a keyword. */
  private String prefix = "";

  private int enclosures;
  private int comparisonLeft;

  void accept(Lexer token) {
    if (token.is("@") || token.is(".")) {
      prefix = prefix.equals("@") ? "@@" : token.text();
      return;
    }
    String word = prefix + wordOf(token);
    prefix = "";
    if (word.equals("(") || word.equals("CASE")) {
      if (enclosures++ == 0 && comparisonLeft == 0) {
        words.add("(");
      }
    } else if (enclosures > 0 && (word.equals(")") || word.equals("END"))) {
      enclosures--;
    } else if (word.equals(LEVELS) || word.equals(STATE)) {
      words.add(word);
      comparisonLeft = LONGEST_COMPARISON;
    } else {
      comparisonLeft = token.kind() == Lexer.Kind.WORD ? 0 : comparisonLeft;
      if (enclosures == 0 || comparisonLeft > 0) {
        add(word, token);
      } else if (word.equals("SELECT")) {
        words.add(SUBQUERY);
      }
      comparisonLeft = Math.max(0, comparisonLeft - 1);
    }
  }

  private void add(String word, Lexer token) {
    if (word.equals("EXISTS")
        && token.previousIs("IF")
        && token.next() != '('
        && !words.isEmpty()) {
      // Of DROP ... IF EXISTS, which is no branch.
      words.remove(words.size() - 1);
    } else if (!(word.equals("ROLLBACK") && token.previousIs("WITH"))) {
      words.add(word);
    }
  }

  private static String wordOf(Lexer token) {
    if (token.kind() == Lexer.Kind.LITERAL) {
      return token.is("0") || token.is("1") ? token.text() : "?";
    }
    String word = token.text().toUpperCase(Locale.ROOT);
    return token.kind() == Lexer.Kind.QUOTED_NAME ? "[" + token.bareName() : word;
  }
}
