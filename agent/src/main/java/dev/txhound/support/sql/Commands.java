package dev.txhound.support.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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

  private final Syntax syntax;
  private final Effects effects = new Effects();
  private final List<String> words = new ArrayList<>();
  private boolean containsBlock;
  private boolean saysCommit;
  private int count;
  private boolean beginsWithQuery;
  private boolean calls;

  /** Once a procedural block begins, semicolons no longer separate commands. */
  private boolean inBlock;

  /** Set if the text begins as a block does. */
  private @Nullable Block block;

  private String lastName = "";

  Commands(Syntax syntax) {
    this.syntax = syntax;
  }

  void accept(Lexer token) {
    if (count == 0 && words.isEmpty() && (token.is("BEGIN") || token.is("DECLARE"))) {
      block = new Block();
    }
    if (block != null) {
      block.accept(token);
    }
    if (token.is(";")) {
      endCommand();
    } else if (!inBlock) {
      containsBlock |= token.is("BEGIN");
      saysCommit |= token.is("COMMIT");
      if (token.kind() != Lexer.Kind.OTHER && syntax.has(Syntax.Trait.SAVEPOINT_BEGINS)) {
        lastName = token.bareName();
      }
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

  Effects finish() {
    endCommand();
    if (block != null && inBlock) {
      effects.addAll(block.finish());
    }
    return effects;
  }

  /** Asked after the finish. A block that fails has not come as far as its commit. */
  Effects effectsOfFailure() {
    return block != null && inBlock ? Effects.of(Effect.WORK) : effects;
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
      block = inBlock ? block : null;
    }
    words.clear();
    containsBlock = false;
    saysCommit = false;
  }

  private void classify() {
    switch (word(0)) {
      case "BEGIN":
        inBlock = syntax.has(Syntax.Trait.BEGIN_IS_BLOCK) || !AFTER_BEGIN.contains(word(1));
        effects.add(inBlock ? Effect.WORK : begin());
        return;
      case "XA":
        readBranch();
        return;
      case "START":
        effects.add(word(1).equals("TRANSACTION") ? begin() : Effect.WORK);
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
      case "SAVEPOINT":
        readSavepoint(Effect.SAVE_OR_BEGIN);
        return;
      case "RELEASE":
        readSavepoint(Effect.RELEASE);
        return;
      default:
        inBlock = containsBlock || word(0).equals("DECLARE");
        if (!altersSettings()) {
          effects.add(isDdl() ? Effect.DDL : Effect.WORK);
        }
    }
  }

  private Effect begin() {
    return syntax.has(Syntax.Trait.BEGIN_COMMITS) ? Effect.BEGIN_ANEW : Effect.BEGIN;
  }

  private void readSavepoint(Effect effect) {
    effects.add(syntax.has(Syntax.Trait.SAVEPOINT_BEGINS) ? effect : Effect.WORK, lastName);
  }

  private boolean altersSettings() {
    return word(0).equals("ALTER") && (word(1).equals("SESSION") || word(1).equals("SYSTEM"));
  }

  private boolean isDdl() {
    if (word(0).equals("TRUNCATE") && syntax.has(Syntax.Trait.TRUNCATE_IS_WORK)) {
      return saysCommit;
    }
    // Also CREATE OR REPLACE TEMPORARY and CREATE PRIVATE TEMPORARY, but not a GLOBAL one.
    int kind = word(1).equals("OR") ? 3 : word(1).equals("PRIVATE") ? 2 : 1;
    return (DDL.contains(word(0)) || syntax.treatsAsDdl(word(0)))
        && (!word(kind).equals("TEMPORARY") || syntax.has(Syntax.Trait.TEMPORARY_IS_DDL));
  }

  private void end(Effect outcome) {
    if (words.contains("TO")) {
      effects.add(Effect.WORK);
      return;
    }
    effects.add(outcome);
    if (words.contains("CHAIN") && !words.contains("NO")) {
      effects.add(Effect.BEGIN);
    }
  }

  /** A branch keeps its connection through END and PREPARE. */
  private void readBranch() {
    if (word(1).equals("START") || word(1).equals("BEGIN")) {
      effects.add(Effect.BEGIN);
    } else if (word(1).equals("COMMIT") || word(1).equals("ROLLBACK")) {
      effects.add(word(1).equals("COMMIT") ? Effect.COMMIT : Effect.ROLLBACK);
    }
  }

  /** Other settings touch no table, and open nothing. */
  private void readSetting() {
    if (words.contains("AUTOCOMMIT") && !words.contains("GLOBAL")) {
      boolean on = Set.of("1", "ON", "TRUE").contains(words.get(words.size() - 1));
      effects.add(on ? Effect.AUTO_COMMIT_ON : Effect.AUTO_COMMIT_OFF);
    } else if (word(1).equals("TRANSACTION") && syntax.has(Syntax.Trait.SET_TRANSACTION_OPENS)) {
      effects.add(Effect.WORK);
    }
  }

  private String word(int index) {
    return index < words.size() ? words.get(index) : "";
  }
}
