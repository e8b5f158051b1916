package dev.txhound.sql;

/** The ways in which databases disagree about quotes and comments. */
public enum Syntax {
  POSTGRESQL,
  H2,

  /** Like an unknown one, but double quotes are known to enclose a name. */
  STANDARD,

  /** Whatever could be a secret in some database is masked. */
  UNKNOWN;

  /** Whether it is known where each of its strings and comments ends. */
  public boolean isKnown() {
    return this == POSTGRESQL || this == H2;
  }
}
