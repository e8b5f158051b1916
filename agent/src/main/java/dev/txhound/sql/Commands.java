package dev.txhound.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells from the first words of each command in a text what it does to a transaction. */
final class Commands {
  static final Set<String> QUERIES =
      Set.of(
          "SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "UPSERT", "REPLACE", "WITH", "VALUES");

  private static final int WORDS_NEEDED = 6;
  private static final Set<String> DDL =
      Set.of("CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "GRANT", "REVOKE", "COMMENT");
  private static final Set<String> AFTER_BEGIN =
      Set.of(
          "",
          "TRANSACTION",
          "TRAN",
          "WORK",
          "ISOLATION",
          "READ",
          "DEFERRABLE",
          "DEFERRED",
          "IMMEDIATE",
          "EXCLUSIVE");

  private final List<Effect> effects = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private boolean containsBlock;
  private int count;
  private boolean beginsWithQuery;
  private boolean calls;

  /** Once a procedural block begins, semicolons no longer separate commands. */
  private boolean inBlock;

  void accept(Lexer token) {
    if (token.is(";")) {
      endCommand();
    } else if (!inBlock) {
      containsBlock |= token.is("BEGIN");
      // SQL Server needs no semicolon before a call.
      calls |= token.is("EXEC") || token.is("EXECUTE");
      if ((token.kind() == Lexer.Kind.WORD
              || token.kind() == Lexer.Kind.LITERAL
              || token.kind() == Lexer.Kind.NAME_OR_STRING)
          && words.size() < WORDS_NEEDED) {
        words.add(token.text().toUpperCase(Locale.ROOT).replace("'", ""));
      }
    }
  }

  List<Effect> finish() {
    endCommand();
    return List.copyOf(effects);
  }

  /** Leaves out repeats, so that a batch of a million inserts has one effect. */
  static void append(List<Effect> effects, Effect effect) {
    if (effects.isEmpty() || effects.get(effects.size() - 1) != effect) {
      effects.add(effect);
    }
  }

  /** Asked after the finish. */
  boolean isOneQuery() {
    return count == 1 && beginsWithQuery && !inBlock && !calls;
  }

  private void endCommand() {
    if (!words.isEmpty()) {
      count++;
      beginsWithQuery = QUERIES.contains(word(0));
      classify();
    }
    words.clear();
    containsBlock = false;
  }

  private void classify() {
    switch (word(0)) {
      case "BEGIN":
        inBlock = !AFTER_BEGIN.contains(word(1));
        append(effects, inBlock ? Effect.WORK : Effect.BEGIN);
        return;
      case "XA":
        readBranch();
        return;
      case "START":
        append(effects, word(1).equals("TRANSACTION") ? Effect.BEGIN : Effect.WORK);
        return;
      case "COMMIT":
      case "END":
        end(Effect.COMMIT);
        return;
      case "ROLLBACK":
      case "ABORT":
        end(Effect.ROLLBACK);
        return;
      case "SET":
        readSetting();
        return;
      default:
        inBlock = containsBlock || word(0).equals("DECLARE");
        boolean ddl = DDL.contains(word(0)) && !word(1).equals("TEMPORARY");
        append(effects, ddl ? Effect.DDL : Effect.WORK);
    }
  }

  private void end(Effect outcome) {
    if (words.contains("TO")) {
      append(effects, Effect.WORK);
      return;
    }
    append(effects, outcome);
    if (words.contains("CHAIN") && !words.contains("NO")) {
      append(effects, Effect.BEGIN);
    }
  }

  /** A branch keeps its connection through END and PREPARE. */
  private void readBranch() {
    if (word(1).equals("START") || word(1).equals("BEGIN")) {
      append(effects, Effect.BEGIN);
    } else if (word(1).equals("COMMIT") || word(1).equals("ROLLBACK")) {
      append(effects, word(1).equals("COMMIT") ? Effect.COMMIT : Effect.ROLLBACK);
    }
  }

  /** Other settings touch no table, and open nothing. */
  private void readSetting() {
    if (words.contains("AUTOCOMMIT") && !words.contains("GLOBAL")) {
      boolean on = Set.of("1", "ON", "TRUE").contains(words.get(words.size() - 1));
      append(effects, on ? Effect.AUTO_COMMIT_ON : Effect.AUTO_COMMIT_OFF);
    }
  }

  private String word(int index) {
    return index < words.size() ? words.get(index) : "";
  }
}
