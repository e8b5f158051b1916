package dev.txhound.watch.track;

/** How a transaction ended. */
public enum Outcome {
  COMMIT,
  ROLLBACK,
  /** Handed back to the pool before any statement, or still open when the JVM ended. */
  NEITHER
}
