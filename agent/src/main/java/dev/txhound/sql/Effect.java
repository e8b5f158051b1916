package dev.txhound.sql;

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
  AUTO_COMMIT_OFF
}
