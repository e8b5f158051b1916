package dev.txhound.watch.wait;

/** A way to wait, by where its end shows. */
public enum Way {
  SLEEP,
  LOCK,

  /** For a future, a latch or a phaser of the JDK's, which has its note at any time. */
  RESULT,

  /** For any other result, whose end may show only in the waits inside it. */
  FOREIGN_RESULT,
  SUSPENSION,
  NEXT_STEP,

  /** For a semaphore that was made empty. */
  SIGNAL,

  /** For any other, where only the release that ends a park counts. */
  PERMIT,

  /** On a monitor or a condition. */
  NOTICE,
  ITEM,
  PARK,

  /** The same with no blocker, or a wait that no hook has seen. */
  BARE_PARK;

  String text() {
    switch (this) {
      case SLEEP:
        return "sleeping";
      case LOCK:
        return "waiting for a lock";
      case PERMIT:
        return "waiting for a permit";
      case SUSPENSION:
        return "suspended";
      case NEXT_STEP:
        return "waiting for its next step";
      case BARE_PARK:
        return "sleeping or waiting";
      default:
        return "waiting for another thread";
    }
  }

  /** If so, an answer makes it a call only where the hold has asked for that. */
  boolean mayBeForALock() {
    return this == SIGNAL || this == PERMIT || this == NOTICE || this == ITEM || isAPark();
  }

  boolean isForAResult() {
    return this == RESULT || this == FOREIGN_RESULT || this == SIGNAL;
  }

  boolean isAPark() {
    return this == PARK || this == BARE_PARK;
  }
}
