package dev.txhound.support.sql;

/**
 * Finds the commits and rollbacks that a procedural block cannot get past: those in its outermost
 * body, outside of any branch, loop or handler.
 */
final class Block {
  private final Effects effects = Effects.of(Effect.WORK);
  private int depth;
  private boolean startsStatement = true;
  private boolean followsEnd;
  private boolean rollsBack;
  private boolean isOver;

  void accept(Lexer token) {
    if (isOver || token.previousIs(".")) {
      return;
    }
    if (rollsBack && (token.is("TO") || token.is(";"))) {
      effects.add(token.is("TO") ? Effect.WORK : Effect.ROLLBACK);
      rollsBack = false;
    }
    if (depth == 0) {
      // The body of a local routine would be taken for the block's.
      isOver = token.is("PROCEDURE") || token.is("FUNCTION") || token.is("AUTONOMOUS_TRANSACTION");
    } else if (depth == 1 && startsStatement) {
      readStatement(token);
    }
    if (token.is("END")) {
      depth = Math.max(0, depth - 1);
    } else if (!followsEnd
        && (token.is("BEGIN") || token.is("IF") || token.is("LOOP") || token.is("CASE"))) {
      depth++;
    }
    followsEnd = token.is("END");
    startsStatement = token.is(";") || token.is("BEGIN");
  }

  private void readStatement(Lexer token) {
    if (token.is("EXCEPTION") || token.is("END")) {
      isOver = true;
    } else if (token.is("ROLLBACK")) {
      rollsBack = true;
    } else if (token.is("COMMIT")) {
      effects.add(Effect.COMMIT);
    } else if (!token.is("NULL") && !token.is(":") && !token.is("?")) {
      // What only sets a parameter opens nothing.
      effects.add(Effect.WORK);
    }
  }

  Effects finish() {
    return effects;
  }
}
