package dev.txhound.support.sql;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells what a batch of Transact-SQL does to a transaction. Its commands need no semicolons, and
 * the text cannot show which branches ran, so this follows the way on which nothing goes wrong.
 */
final class Batch {
  private static final Set<String> STRUCTURE =
      words("; BEGIN COMMIT ELSE END GOTO IF RETURN ROLLBACK SAVE THROW WHILE");
  private static final Set<String> TOUCH_NO_TABLE =
      words("BREAK CLOSE CONTINUE DEALLOCATE DECLARE PRINT RAISERROR REVERT SET USE WAITFOR");
  private static final Set<String> TOUCH_TABLES =
      words(
          "ALTER BACKUP BULK CHECKPOINT CREATE DBCC DELETE DENY DROP EXEC EXECUTE FETCH GRANT"
              + " INSERT KILL MERGE OPEN RESTORE REVOKE SELECT TRUNCATE UPDATE WITH");
  private static final Set<String> ROUTINES = words("FUNCTION PROC PROCEDURE TRIGGER");
  private static final Pattern WHILE_OPEN =
      Pattern.compile("(@@TRANCOUNT|XACT_STATE)(>0|<>0|!=0|>=1|=1)|0<>?@@TRANCOUNT");
  private static final int MAX_DEPTH = 50;

  /** One way through some commands. */
  private static final class Way {
    final Effects effects = new Effects();

    /** It leaves the batch. */
    boolean stops;

    /** It skips all up to this label. */
    String goal = "";

    boolean goesOn() {
      return !stops && goal.isEmpty();
    }

    boolean givesUp() {
      return (!goesOn() && !effects.has(Effect.COMMIT_LEVEL))
          || effects.has(Effect.ROLLBACK)
          || effects.has(Effect.ROLLBACK_NAMED);
    }

    void add(Way next) {
      if (goesOn()) {
        effects.addAll(next.effects);
        stops = next.stops;
        goal = next.goal;
      }
    }
  }

  private final List<String> words;
  private final Effects effects;
  private int position;
  private int depth;
  private boolean beginsUnlessOpen;
  private boolean failureRollsBack;

  Batch(List<String> words) {
    this.words = words;
    if (definesRoutine()) {
      effects = Effects.of(Effect.DDL);
      return;
    }
    Way way = new Way();
    while (position < words.size()) {
      readUpToEnd(way);
    }
    effects = way.effects;
    if (beginsUnlessOpen && !effects.has(Effect.COMMIT_LEVEL)) {
      effects.replace(Effect.BEGIN_LEVEL, Effect.BEGIN);
    }
  }

  Effects effects() {
    return effects;
  }

  /** Most errors undo one statement, and the batch goes on. */
  Effects effectsOfFailure() {
    return failureRollsBack ? Effects.of(Effect.WORK, Effect.ROLLBACK) : effects;
  }

  /** Its body is all the rest of the batch, and does not run. */
  private boolean definesRoutine() {
    return (at(0).equals("CREATE") || at(0).equals("ALTER"))
        && ROUTINES.contains(at(at(1).equals("OR") ? 3 : 1));
  }

  private void readUpToEnd(Way way) {
    while (position < words.size() && !take("END")) {
      if (isLabel()) {
        way.goal = way.goal.equals(at(0)) ? "" : way.goal;
        position += 2;
      } else {
        way.add(readCommand());
      }
    }
  }

  private Way readCommand() {
    Way way = new Way();
    if (++depth > MAX_DEPTH) {
      position = words.size();
      way.effects.add(Effect.WORK);
    } else if (take("BEGIN")) {
      readBegin(way);
    } else if (take("IF")) {
      readBranches(way);
    } else if (take("WHILE")) {
      boolean untilClosed = WHILE_OPEN.matcher(readCondition()).find();
      way.add(readCommand());
      if (untilClosed) {
        way.effects.replace(Effect.COMMIT_LEVEL, Effect.COMMIT);
      }
    } else if (take("COMMIT")) {
      readName();
      way.effects.add(Effect.COMMIT_LEVEL);
      if (at(0).equals("WITH") && at(1).equals("(")) {
        position += 2;
      }
    } else if (take("ROLLBACK")) {
      String name = readName();
      way.effects.add(name.isEmpty() ? Effect.ROLLBACK : Effect.ROLLBACK_NAMED, name);
    } else if (take("SAVE")) {
      way.effects.add(Effect.SAVE, readName());
    } else if (take("RETURN") || take("THROW")) {
      way.stops = true;
      readCondition();
    } else if (take("GOTO")) {
      way.goal = at(0);
      position++;
    } else if (!take(";") && !take("ELSE")) {
      readPlainCommands(way.effects);
    }
    depth--;
    return way;
  }

  private void readBegin(Way way) {
    if (take("DISTRIBUTED") || at(0).equals("TRAN") || at(0).equals("TRANSACTION")) {
      way.effects.add(Effect.BEGIN_LEVEL, readName());
    } else if (take("CATCH")) {
      int start = position;
      readUpToEnd(new Way());
      failureRollsBack |=
          words.subList(start, Math.min(position, words.size())).contains("ROLLBACK");
      take("CATCH");
    } else if (at(0).equals("DIALOG") || at(0).equals("CONVERSATION")) {
      readPlainCommands(way.effects);
    } else {
      take("TRY");
      readUpToEnd(way);
      take("TRY");
    }
  }

  private void readBranches(Way way) {
    String condition = readCondition();
    Way taken = readCommand();
    take(";");
    Way otherwise = take("ELSE") ? readCommand() : new Way();
    beginsUnlessOpen |=
        condition.contains(BatchWords.LEVELS + "=0") && taken.effects.has(Effect.BEGIN_LEVEL);
    // Where nothing is open, it makes no difference whether this one is taken.
    boolean ifOpen =
        WHILE_OPEN.matcher(condition).find() && !condition.contains("@@ERROR") && taken.goesOn();
    way.add(ifOpen || !taken.givesUp() ? taken : otherwise);
  }

  private String readCondition() {
    StringBuilder condition = new StringBuilder();
    while (!startsCommand()) {
      condition.append(words.get(position++));
    }
    return condition.toString();
  }

  /** Of a transaction or a savepoint. Empty if there is none. */
  private String readName() {
    if (take("WORK")
        || !(take("TRAN") || take("TRANSACTION"))
        || startsCommand()
        || at(0).equals("(")) {
      return "";
    }
    return words.get(position++).replace("[", "");
  }

  /** Where one of these ends and the next begins does not matter. */
  private void readPlainCommands(Effects into) {
    if (!TOUCH_NO_TABLE.contains(at(0))) {
      into.add(Effect.WORK);
    }
    do {
      String word = at(0);
      position++;
      if (TOUCH_TABLES.contains(word) || word.equals(BatchWords.SUBQUERY)) {
        into.add(Effect.WORK);
      } else if (word.equals("IMPLICIT_TRANSACTIONS") || word.equals("ANSI_DEFAULTS")) {
        into.add(isSwitchedOn() ? Effect.AUTO_COMMIT_OFF : Effect.AUTO_COMMIT_AFTERWARDS);
      } else if (word.equals("XACT_ABORT")) {
        failureRollsBack |= isSwitchedOn();
      }
    } while (!endsPlainCommands());
  }

  /** One {@code SET} may list several options. */
  private boolean isSwitchedOn() {
    int ahead = 0;
    while (at(ahead).equals(",")) {
      ahead += 2;
    }
    return at(ahead).equals("ON");
  }

  private boolean endsPlainCommands() {
    return position >= words.size() || STRUCTURE.contains(at(0)) || isLabel();
  }

  private boolean startsCommand() {
    return endsPlainCommands() || TOUCH_NO_TABLE.contains(at(0)) || TOUCH_TABLES.contains(at(0));
  }

  private boolean isLabel() {
    return at(1).equals(":") && !at(2).equals(":") && !at(0).equals(":");
  }

  private boolean take(String word) {
    boolean found = at(0).equals(word);
    position += found ? 1 : 0;
    return found;
  }

  private String at(int ahead) {
    return position + ahead < words.size() ? words.get(position + ahead) : "";
  }

  private static Set<String> words(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }
}
