package dev.txhound.support.sql;

/** What one command does to its connection's transaction. */
public enum Effect {
  /** Reads or writes, which opens a transaction under manual commit. */
  WORK,
  /** Changes the schema, which some databases commit at once. */
  DDL,
  BEGIN,
  COMMIT,
  ROLLBACK,
  AUTO_COMMIT_ON,
  AUTO_COMMIT_OFF,
  /** Switches auto-commit on, and leaves open what is open. */
  AUTO_COMMIT_AFTERWARDS,
  /** Commits what is open, and begins anew. */
  BEGIN_ANEW,
  /** Begins one, or adds a level to the one that is open. */
  BEGIN_LEVEL,
  /** Takes a level away, and commits if that was the last. */
  COMMIT_LEVEL,
  /** Sets a savepoint. */
  SAVE,
  /** Rolls back to a savepoint, or all of it if the name is the transaction's own. */
  ROLLBACK_NAMED,
  /** Sets a savepoint, which begins a transaction if none is open. */
  SAVE_OR_BEGIN,
  /** Gives a savepoint up, which commits if the transaction began with it. */
  RELEASE;

  /** Whether two in a row do more than one. */
  boolean counts() {
    return compareTo(BEGIN_LEVEL) >= 0;
  }

  /** Whether a transaction is open after it, whatever the commit mode. */
  public boolean begins() {
    return this == BEGIN || this == BEGIN_ANEW || this == BEGIN_LEVEL || this == SAVE_OR_BEGIN;
  }

  /** Whether it may commit or undo something. */
  boolean steers() {
    return this == COMMIT
        || this == ROLLBACK
        || this == AUTO_COMMIT_ON
        || this == BEGIN_ANEW
        || this == COMMIT_LEVEL
        || this == ROLLBACK_NAMED
        || this == RELEASE;
  }
}
