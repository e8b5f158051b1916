package dev.txhound.analysis.reach;

import org.jspecify.annotations.Nullable;

/** What a call does to the transaction that it is made in. */
public enum Boundary {
  NONE,
  /** Joins it, or begins one. */
  JOINS,
  /** Joins it, and fails without one. */
  NEEDS,
  /** Begins another, whatever is open. */
  BEGINS,
  /** Sets it aside, which leaves it open in the database. */
  SUSPENDS,
  /** Fails inside one. */
  REFUSES;

  /** Takes the name of a propagation, in the words that all the frameworks share. */
  static @Nullable Boundary named(String propagation) {
    switch (propagation) {
      case "REQUIRED":
      case "NESTED":
        return JOINS;
      case "MANDATORY":
        return NEEDS;
      case "REQUIRES_NEW":
        return BEGINS;
      case "SUPPORTS":
        return NONE;
      case "NOT_SUPPORTED":
        return SUSPENDS;
      case "NEVER":
        return REFUSES;
      default:
        return null;
    }
  }

  public boolean mayBegin() {
    return this == JOINS || this == BEGINS;
  }
}
