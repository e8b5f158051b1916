package dev.txhound.support.sql;

/**
 * The tables that a statement names and locks. Each is one of 64 bits, so two may be taken for one.
 */
public final class Locks {
  static final Locks NONE = new Locks(0, 0, 0);

  private final long named;

  /** Those of which it locks rows, or the whole. */
  public final long taken;

  /** Those that not even a reader gets past. */
  public final long takenWhole;

  private Locks(long named, long taken, long takenWhole) {
    this.named = named;
    this.taken = taken;
    this.takenWhole = takenWhole;
  }

  /** Whether it may have to wait for a transaction that has taken these. */
  public boolean conflictsWith(long othersTaken, long othersTakenWhole) {
    return (taken & othersTaken) != 0 || (named & othersTakenWhole) != 0;
  }

  Locks and(Locks more) {
    return new Locks(named | more.named, taken | more.taken, takenWhole | more.takenWhole);
  }

  /** Finds them in the tokens of a text. */
  static final class Reader {
    private static final String[] BEFORE_TABLE = {"FROM", "JOIN", "INTO", "TABLE", "TABLES"};
    private static final String[] FILLERS = {
      "ONLY", "IGNORE", "LOW_PRIORITY", "IF", "EXISTS", "TABLE", "TABLES", "FROM", "INTO"
    };
    private static final String[] WRITES = {"INSERT", "UPDATE", "DELETE", "MERGE", "UPSERT"};
    private static final String[] LOCKING_HINTS = {"UPDLOCK", "XLOCK", "HOLDLOCK"};

    /** After these, a word of writing belongs to an upsert or a constraint, and names no table. */
    private static final String[] BEFORE_CLAUSE = {"DO", "KEY", "THEN", "ON"};

    private static final String[] AFTER_TABLES = {
      "WHERE",
      "SET",
      "ORDER",
      "GROUP",
      "LIMIT",
      "FOR",
      "SELECT",
      "VALUES",
      "RETURNING",
      "ADD",
      "DROP",
      "(",
      ")",
      ";"
    };
    private static final String[] TAKE_WHOLE = {"ALTER", "DROP", "TRUNCATE", "LOCK"};

    /** The bit for locks that the application names itself, through a function. */
    private static final long ADVISORY = 1;

    private long named;
    private long written;
    private boolean locksAll;
    private boolean locksWhole;
    private boolean isFirst = true;
    private boolean followsFor;
    private boolean followsClause;
    private boolean followsLock;
    private boolean followsAccess;
    private boolean listsTables;
    private boolean expectsTable;
    private boolean expectsWritten;

    /** The bit of a name that may yet turn out to be a schema's. */
    private long table;

    void accept(Lexer token) {
      boolean isName = token.kind() != Lexer.Kind.LITERAL && token.kind() != Lexer.Kind.OTHER;
      if (table != 0 && token.is(".")) {
        table = 0;
        expectsTable = true;
        return;
      }
      endTable();
      if (expectsTable && isName) {
        expectsTable = isAny(token, FILLERS);
        table = expectsTable ? 0 : bitOf(token);
        listsTables = true;
      } else {
        listsTables = listsTables && !isAny(token, AFTER_TABLES);
        expectsTable = listsTables && token.is(",");
        if (token.kind() == Lexer.Kind.WORD) {
          readKeyword(token);
        }
      }
      isFirst = token.is(";");
      followsClause = isAny(token, BEFORE_CLAUSE);
    }

    private void readKeyword(Lexer token) {
      if (isFirst && isAny(token, TAKE_WHOLE)) {
        locksAll = true;
        locksWhole = true;
        expectsTable = token.is("TRUNCATE") || token.is("LOCK");
      } else if ((followsFor && (token.is("UPDATE") || token.is("SHARE")))
          || isAny(token, LOCKING_HINTS)) {
        locksAll = true;
      } else if (followsLock && token.is("MODE")) {
        // Of LOCK TABLE, or of MySQL's LOCK IN SHARE MODE. Only one mode keeps readers out.
        locksAll = true;
        locksWhole &= followsAccess;
      } else if ((!followsClause && isAny(token, WRITES)) || (isFirst && token.is("REPLACE"))) {
        expectsTable = true;
        expectsWritten = true;
      } else if (isAny(token, BEFORE_TABLE)) {
        expectsTable = true;
        expectsWritten = false;
      } else if (token.is("PG_ADVISORY_XACT_LOCK") || token.is("SP_GETAPPLOCK")) {
        written |= ADVISORY;
      }
      // As in FOR NO KEY UPDATE.
      followsFor = token.is("FOR") || (followsFor && (token.is("NO") || token.is("KEY")));
      followsLock |= token.is("LOCK");
      followsAccess = token.is("ACCESS") || (followsAccess && token.is("EXCLUSIVE"));
    }

    private void endTable() {
      named |= table;
      written |= expectsWritten ? table : 0;
      table = 0;
    }

    private static long bitOf(Lexer name) {
      return 2L << Math.floorMod(name.bareName().hashCode(), Long.SIZE - 1);
    }

    private static boolean isAny(Lexer token, String[] words) {
      for (String word : words) {
        if (token.is(word)) {
          return true;
        }
      }
      return false;
    }

    Locks finish() {
      endTable();
      return new Locks(named, written | (locksAll ? named : 0), locksWhole ? named : 0);
    }
  }
}
