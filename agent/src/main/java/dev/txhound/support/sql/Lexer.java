package dev.txhound.support.sql;

import dev.txhound.support.KeyedTable;
import java.util.Locale;

/**
 * Splits SQL into tokens in one pass and drops comments. Where it cannot tell how the database
 * reads a quote or comment, all the rest counts as a literal.
 */
final class Lexer {
  enum Kind {
    WORD,

    /** In quotes or brackets that can only enclose a name. */
    QUOTED_NAME,

    /** In double quotes, which some databases take for a string. */
    NAME_OR_STRING,
    LITERAL,
    OTHER
  }

  private static final int LONGEST_NAME = 130;

  private final String sql;
  private final Syntax syntax;
  private Kind kind = Kind.OTHER;
  private int start;
  private int end;
  private int previousStart;
  private int previousEnd;

  Lexer(String sql, Syntax syntax) {
    this.sql = sql;
    this.syntax = syntax;
  }

  Kind kind() {
    return kind;
  }

  String text() {
    return sql.substring(start, end);
  }

  boolean is(String token) {
    return matches(start, end, token);
  }

  boolean followsSpace() {
    return start > previousEnd;
  }

  /**
   * A hash of the text, which is equal for texts that differ only in their literals and comments.
   */
  static long shapeOf(String sql, Syntax syntax) {
    long shape = syntax.hashCode();
    for (Lexer token = new Lexer(sql, syntax); token.advance(); ) {
      shape = KeyedTable.mix(shape, token.kind.hashCode() + (token.followsSpace() ? 1L : 0));
      for (int i = token.start; token.kind != Kind.LITERAL && i < token.end; i++) {
        shape = KeyedTable.mix(shape, sql.charAt(i));
      }
    }
    return shape;
  }

  boolean advance() {

    previousStart = start;
    previousEnd = end;
    start = skipSpaceAndComments(end);
    if (start == sql.length()) {
      return false;
    }
    kind = Kind.LITERAL;
    end = endOfLiteral();
    if (end == start) {
      readOther();
    }
    return true;
  }

  private int skipSpaceAndComments(int from) {
    int i = from;
    while (i < sql.length()) {
      if (Character.isWhitespace(at(i)) || at(i) == '\uFEFF') {
        i++;
      } else if (sql.startsWith("/*", i)) {
        i = endOfBlockComment(i);
      } else if (startsLineComment(i)) {
        int lineEnd = endOfLine(i);
        // Only some databases take this for a comment; for the others a quote here opens a string.
        boolean certain = syntax.isKnown() || sql.startsWith("-- ", i);
        i = certain || !mayOpenText(i, lineEnd) ? lineEnd : sql.length();
      } else {
        break;
      }
    }
    return i;
  }

  private boolean startsLineComment(int i) {
    return sql.startsWith("--", i)
        || (!syntax.has(Syntax.Trait.NO_OTHER_QUOTES) && sql.startsWith("//", i))
        || (at(i) == '#' && !syntax.isKnown() && !isWordPart('#'));
  }

  private int endOfLine(int from) {
    int i = from;
    while (i < sql.length() && at(i) != '\n' && (at(i) != '\r' || !syntax.isKnown())) {
      i++;
    }
    return i;
  }

  private boolean mayOpenText(int from, int to) {
    String line = sql.substring(from, to);
    return line.contains("'")
        || line.contains("\"")
        || line.contains("`")
        || line.contains("/*")
        || line.contains("$$");
  }

  private int endOfBlockComment(int from) {
    int depth = 0;
    int i = from;
    while (i < sql.length()) {
      if (sql.startsWith("/*", i)) {
        if (++depth > 1 && !syntax.isKnown()) {
          return sql.length();
        }
        i += 2;
      } else if (sql.startsWith("*/", i)) {
        i += 2;
        if (--depth == 0) {
          // MySQL runs what stands in such a comment, so a string in it can hide the comment's end.
          boolean runs =
              !syntax.isKnown()
                  && (at(from + 2) == '!' || at(from + 2) == '+' || at(from + 3) == '!');
          return runs && mayOpenText(from + 2, i) ? sql.length() : i;
        }
      } else {
        i++;
      }
    }
    return i;
  }

  /** Where the literal that starts here ends, or the start if there is none. */
  private int endOfLiteral() {
    char c = at(start);
    if (c == '\'') {
      return endOfString(start, false);
    }
    if (isDigit(c) || (c == '.' && isDigit(at(start + 1)))) {
      return endOfNumber();
    }
    if (c == '$') {
      return endOfDollarQuote();
    }
    if (c > '~' && !Character.isLetter(c)) {
      // An amount of money, as in SQL Server, or digits of another script.
      return endOfNumber();
    }
    if (!Character.isLetter(c)) {
      return start;
    }
    int wordEnd = endOfWord(start);
    if (sql.regionMatches(true, start, "U&'", 0, 3)) {
      return endOfString(start + 2, false);
    }
    if (at(wordEnd) == '\'' && wordEnd - start <= 2) {
      return endOfPrefixedString(wordEnd);
    }
    boolean literal = matches(start, wordEnd, "TRUE") || matches(start, wordEnd, "FALSE");
    return literal ? wordEnd : start;
  }

  /**
   * Where brackets enclose no plain name, they may hold a quote that opens no string, or one that
   * does.
   */
  private int endOfBrackets() {
    int close = closing(']');
    return endOfName(close, close >= 0 && mayOpenText(start, close));
  }

  private int endOfPrefixedString(int quote) {
    String prefix = sql.substring(start, quote).toUpperCase(Locale.ROOT);
    if (!syntax.isKnown() && (prefix.equals("Q") || prefix.equals("NQ"))) {
      int bracket = "([{<".indexOf(at(quote + 1));
      char closer = bracket < 0 ? at(quote + 1) : ")]}>".charAt(bracket);
      return after(closer + "'", quote + 2);
    }
    return prefix.length() == 1 && "EXBN".contains(prefix)
        ? endOfString(quote, prefix.equals("E") && syntax.has(Syntax.Trait.ESCAPE_STRINGS))
        : start;
  }

  private int endOfString(int open, boolean backslashEscapes) {
    char quote = at(open);
    if (sql.startsWith("'\\'", open) && at(open + 3) != '\'' && previousIs("ESCAPE")) {
      return open + 3;
    }
    if (!syntax.isKnown()
        && at(open + 1) == quote
        && at(open + 2) == quote
        && at(open + 3) != quote) {
      // Triple quotes open a string of their own kind in some databases.
      return sql.length();
    }
    int i = open + 1;
    while (i < sql.length()) {
      if (at(i) == '\\' && !syntax.has(Syntax.Trait.PLAIN_BACKSLASH)) {
        // Whether this escapes the quote depends on a server setting.
        if (at(i + 1) == quote && !backslashEscapes) {
          return sql.length();
        }
        i += 2;
      } else if (at(i) != quote) {
        i++;
      } else if (at(i + 1) == quote) {
        i += 2;
      } else {
        return i + 1;
      }
    }
    return sql.length();
  }

  private int endOfNumber() {
    int i = start + 1;
    while (isWordPart(at(i)) || at(i) == '.' || isExponentSign(i)) {
      if (at(i) == '$') {
        break;
      }
      i++;
    }
    return i;
  }

  private boolean isExponentSign(int i) {
    return (at(i) == '+' || at(i) == '-') && (at(i - 1) | 0x20) == 'e' && isDigit(at(i + 1));
  }

  private int endOfDollarQuote() {
    int i = start + 1;
    while (at(i) != '$' && isWordPart(at(i))) {
      i++;
    }
    boolean quotes = at(i) == '$' && !isDigit(at(start + 1));
    return quotes ? after(sql.substring(start, i + 1), i + 1) : start;
  }

  private void readOther() {
    char c = at(start);
    kind = Kind.QUOTED_NAME;
    if (c == '"' && !syntax.has(Syntax.Trait.QUOTED_NAMES)) {
      kind = Kind.NAME_OR_STRING;
      end = endOfString(start, false);
    } else if (c == '"' || (c == '`' && !syntax.has(Syntax.Trait.NO_OTHER_QUOTES))) {
      end = endOfQuotedName(c);
    } else if (c == '['
        && !syntax.has(Syntax.Trait.NO_OTHER_QUOTES)
        && !(syntax.has(Syntax.Trait.ARRAY_BRACKETS) && previousIs("ARRAY"))) {
      end = endOfBrackets();
    } else if (c != '$' && isWordPart(c)) {
      kind = Kind.WORD;
      end = endOfWord(start);
    } else {
      kind = Kind.OTHER;
      end = start + 1;
    }
  }

  private int endOfQuotedName(char quote) {
    int close = closing(quote);
    // With an apostrophe, it is more likely a stray quote ahead of a string than a name.
    return endOfName(close, close >= 0 && sql.substring(start, close).contains("'"));
  }

  private int endOfName(int close, boolean doubtful) {
    return close < 0 || (doubtful && !syntax.has(Syntax.Trait.ANYTHING_IN_NAMES))
        ? sql.length()
        : close + 1;
  }

  /** In upper case and without its quotes. */
  String bareName() {
    String name = text().toUpperCase(Locale.ROOT);
    boolean quoted = kind != Kind.WORD && name.length() > 1;
    return quoted ? name.substring(1, name.length() - 1) : name;
  }

  /** Whether it is a word, quoted or not, that could have been written without quotes. */
  boolean isPlain() {
    int quotes = kind == Kind.WORD ? 0 : 1;
    int first = start + quotes;
    // The mark of a temporary table.
    while (kind == Kind.WORD && at(first) == '#') {
      first++;
    }
    boolean plain =
        end - start > 2 * quotes
            && end - start <= LONGEST_NAME
            && (quotes == 0 || at(end - 1) == (at(start) == '[' ? ']' : at(start)))
            && (Character.isLetter(at(first)) || at(first) == '_');
    for (int i = first; plain && i < end - quotes; i++) {
      plain = Character.isLetterOrDigit(at(i)) || at(i) == '_' || at(i) == '$';
    }
    return plain;
  }

  /** The first character after it that is no white space. */
  char next() {
    int i = end;
    while (Character.isWhitespace(at(i))) {
      i++;
    }
    return at(i);
  }

  /** Passes over those that are doubled. Negative if there is none. */
  private int closing(char quote) {
    int close = sql.indexOf(quote, start + 1);
    while (close > 0 && at(close + 1) == quote) {
      close = sql.indexOf(quote, close + 2);
    }
    return close;
  }

  private int endOfWord(int from) {
    int i = from;
    while (isWordPart(at(i))) {
      i++;
    }
    return i;
  }

  private int after(String closer, int from) {
    int found = sql.indexOf(closer, from);
    return found < 0 ? sql.length() : found + closer.length();
  }

  boolean previousIs(String word) {
    return matches(previousStart, previousEnd, word);
  }

  private boolean matches(int from, int to, String token) {
    return to - from == token.length() && sql.regionMatches(true, from, token, 0, to - from);
  }

  private char at(int i) {
    return i < sql.length() ? sql.charAt(i) : 0;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c)
        || c == '_'
        || c == '$'
        || c > 0xA0
        || (c == '#' && syntax.has(Syntax.Trait.NUMBER_SIGN_IN_NAMES));
  }
}
