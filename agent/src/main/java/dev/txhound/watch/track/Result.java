package dev.txhound.watch.track;

/** How a call into the driver went, as far as its transaction is concerned. */
public enum Result {
  SUCCEEDED,
  FAILED,
  /** Refused before it touched anything. */
  NEVER_RAN,
  /** Failed, and the database rolled the transaction back, as after a deadlock. */
  ROLLED_BACK,
  CONNECTION_LOST
}
