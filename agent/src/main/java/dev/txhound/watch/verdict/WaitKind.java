package dev.txhound.watch.verdict;

/** What work is doing while it does nothing. */
public enum WaitKind {
  SLEEP("sleeping"),
  LOCK("waiting for a lock"),
  PERMIT("waiting for a permit"),
  THREAD("waiting for another thread"),
  SUSPENSION("suspended"),
  NEXT_STEP("waiting for its next step"),
  UNKNOWN("sleeping or waiting");

  final String text;

  WaitKind(String text) {
    this.text = text;
  }

  boolean mayBeForAnAnswer() {
    return this != SLEEP && this != LOCK && this != PERMIT;
  }
}
