package dev.txhound.analysis.stack;

/** Whose code a class is. */
public enum Origin {
  AGENT,
  JDK,
  LIBRARY,
  /** From a jar of no known library: one of the application's modules, or some other library. */
  UNDECIDED,
  APPLICATION
}
