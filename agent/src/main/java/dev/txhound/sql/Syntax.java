package dev.txhound.sql;

/** The ways in which databases disagree about quotes and comments. */
public enum Syntax {
  POSTGRESQL,
  H2,
  /** Whatever could be a secret in some database is masked. */
  UNKNOWN
}
