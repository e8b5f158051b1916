package dev.txhound.support.sql;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a statement with a question mark for all that is not known to be a keyword or a name. In a
 * query every word is one of the two. Other commands take values without quotes, so there only a
 * word's place can tell.
 */
final class Masking {

  /** These may have a query for their second half. */
  private static final Set<String> AROUND_QUERIES =
      Set.of("EXPLAIN", "DECLARE", "CREATE", "COPY", "PREPARE", "BEGIN");

  private static final Set<String> BEFORE_QUERIES =
      Set.of("(", ")", "ANALYZE", "AS", "BEGIN", "EXPLAIN", "FOR");

  /** In SQL Server another command can follow without a semicolon. */
  private static final Set<String> END_A_QUERY =
      Set.of(
          "ALTER",
          "BACKUP",
          "BEGIN",
          "COMMIT",
          "CREATE",
          "DBCC",
          "DENY",
          "DROP",
          "EXEC",
          "EXECUTE",
          "GRANT",
          "RESTORE",
          "REVOKE",
          "ROLLBACK",
          "SAVE",
          "SETUSER",
          "USE");

  private static final Set<String> BEFORE_NAMES =
      Set.of(
          "COLUMN",
          "CONSTRAINT",
          "COPY",
          "EXEC",
          "EXECUTE",
          "FUNCTION",
          "INDEX",
          "PROCEDURE",
          "REFERENCES",
          "SEQUENCE",
          "TABLE",
          "TABLES",
          "TRIGGER",
          "TRUNCATE",
          "VIEW");
  private static final Set<String> BEFORE_SETTINGS = Set.of("PRAGMA", "RESET", "SET", "SHOW");

  /** These may stand between such a word and its name. */
  private static final Set<String> AHEAD_OF_NAMES =
      Set.of("CONCURRENTLY", "EXISTS", "GLOBAL", "IF", "LOCAL", "NOT", "ONLY", "SESSION");

  private static final Set<String> BEFORE_VALUES =
      Set.of("=", "BY", "PASSWORD", "REPLACE", "USER", "ROLE");
  private static final Set<String> BEFORE_TABLES = Set.of("INTO", "JOIN", "UPDATE");

  private static final int CHARS_PER_LIST = 150;

  private final StringBuilder text = new StringBuilder();

  /** Takes over from {@link #text} once that is too long to be kept whole. */
  private @Nullable ColumnLists shortened;

  private final boolean trustsNames;

  /** The first word of the command, and the token before this one, in upper case. */
  private String command = "";

  private String previous = "";
  private boolean inQuery;
  private boolean mayAssign;
  private boolean nameIsNext;
  private boolean afterName;
  private boolean inColumns;
  private int depth;

  /** One bit for each depth of parentheses at which a FROM would be followed by a table. */
  private long selects;

  /** A statement that the database has refused may have a value where a name belongs. */
  Masking(boolean trustsNames) {
    this.trustsNames = trustsNames;
  }

  void accept(Lexer token) {
    if (shortened != null && shortened.length() > Sql.MAX_TEXT_LENGTH) {
      return;
    }
    if (token.followsSpace() && text.length() > 0) {
      write(" ");
    }
    if (token.kind() == Lexer.Kind.OTHER) {
      write(token.text());
      readPunctuation(token.text());
      return;
    }
    String word = token.kind() == Lexer.Kind.WORD ? token.text().toUpperCase(Locale.ROOT) : "";
    readWord(word, token);
    boolean isName =
        trustsNames && token.kind() != Lexer.Kind.LITERAL && token.isPlain() && isName(word, token);
    boolean isValue = !inQuery && BEFORE_VALUES.contains(previous) && !command.equals(previous);
    write(isName || (Keywords.has(word) && !isValue) ? token.text() : "?");
    if (!(nameIsNext && AHEAD_OF_NAMES.contains(word))) {
      nameIsNext = !isValue && leadsToName(word);
    }
    afterName = isName;
    previous = word;
  }

  private void write(String masked) {
    if (shortened != null) {
      shortened.append(masked);
    } else if (text.append(masked).length() > Sql.MAX_TEXT_LENGTH) {
      shortened = new ColumnLists(CHARS_PER_LIST);
      shortened.append(text);
    }
  }

  /** A setting may be called anything, and its value may follow with nothing between them. */
  private boolean leadsToName(String word) {
    if (BEFORE_SETTINGS.contains(command)) {
      return word.equals(command) && !afterName && !previous.equals("TO");
    }
    return BEFORE_NAMES.contains(word) || (word.equals("ON") && command.equals("CREATE"));
  }

  private void readPunctuation(String mark) {
    if (mark.equals("(")) {
      inColumns = depth == 0 ? afterName : inColumns;
      selects &= ~(1L << ++depth);
    } else if (mark.equals(")")) {
      depth--;
    } else if (mark.equals(";")) {
      command = "";
      depth = 0;
      inColumns = false;
    }
    nameIsNext =
        (mark.equals(".") && afterName)
            || (mark.equals("@") && (nameIsNext || previous.equals("DECLARE")))
            || (inColumns
                && depth == 1
                && isDefinition()
                && (mark.equals("(") || mark.equals(",")));
    afterName = false;
    previous = mark;
  }

  private boolean isDefinition() {
    return command.equals("CREATE") || command.equals("COPY");
  }

  private void readWord(String word, Lexer token) {
    boolean standsAlone = !previous.equals(".") && !previous.equals("@");
    if (command.isEmpty()) {
      command = word.isEmpty() ? "?" : word;
      inQuery = Commands.QUERIES.contains(word) || word.equals("CALL");
      mayAssign = false;
    } else if (!inQuery) {
      inQuery =
          word.equals("SELECT")
              && AROUND_QUERIES.contains(command)
              && BEFORE_QUERIES.contains(previous);
    } else if (standsAlone && endsQuery(word, token)) {
      command = word;
      inQuery = false;
    }
    mayAssign |= word.equals("UPDATE") || word.equals("INSERT") || word.equals("REPLACE");
    if (word.equals("SELECT") || word.equals("DELETE")) {
      selects |= 1L << depth;
    }
    if (word.equals("FROM") && token.previousIs("DISTINCT")) {
      selects &= ~(1L << depth);
    }
  }

  private boolean endsQuery(String word, Lexer token) {
    return END_A_QUERY.contains(word)
        || (word.equals("SET") && !mayAssign && !previous.equals("CHARACTER"))
        // ClickHouse takes rows without quotes after this.
        || (word.equals("FORMAT") && command.equals("INSERT") && depth == 0 && token.next() != '(');
  }

  private boolean isName(String word, Lexer token) {
    if (token.kind() == Lexer.Kind.NAME_OR_STRING) {
      return inQuery
          && (previous.equals(".")
              || token.next() == '.'
              || BEFORE_TABLES.contains(previous)
              || (previous.equals("FROM") && (selects & 1L << depth) != 0));
    }
    return inQuery
        || (nameIsNext && !AHEAD_OF_NAMES.contains(word))
        || (previous.equals("BEGIN")
            && !word.isEmpty()
            && (token.next() == '(' || token.next() == '.'));
  }

  String finish() {
    StringBuilder kept = shortened == null ? text : shortened.finish();
    if (kept.length() > Sql.MAX_TEXT_LENGTH) {
      kept.setLength(kept.offsetByCodePoints(Sql.MAX_TEXT_LENGTH + 1, -1));
      kept.append("...");
    }
    return kept.toString();
  }
}
