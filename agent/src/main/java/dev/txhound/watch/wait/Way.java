package dev.txhound.watch.wait;

import dev.txhound.watch.verdict.WaitKind;

/** A way to wait, by where its end shows. */
public enum Way {
  SLEEP(WaitKind.SLEEP, false),
  LOCK(WaitKind.LOCK, false),

  /** For a future, a latch or a phaser of the JDK's, which has its note at any time. */
  RESULT(WaitKind.THREAD, false),

  /** For any other result, whose end may show only in the waits inside it. */
  FOREIGN_RESULT(WaitKind.THREAD, false),

  SUSPENSION(WaitKind.SUSPENSION, false),
  NEXT_STEP(WaitKind.NEXT_STEP, false),

  /** For a semaphore that was made empty. */
  SIGNAL(WaitKind.THREAD, true),

  /** For any other, where only the release that ends a park counts. */
  PERMIT(WaitKind.PERMIT, true),

  /** On a monitor or a condition. */
  NOTICE(WaitKind.THREAD, true),

  ITEM(WaitKind.THREAD, true),
  PARK(WaitKind.THREAD, true),

  /** The same with no blocker. */
  BARE_PARK(WaitKind.UNKNOWN, true);

  final WaitKind kind;

  /** If so, an answer makes it a call only where the hold has asked for that. */
  final boolean mayBeForALock;

  Way(WaitKind kind, boolean mayBeForALock) {
    this.kind = kind;
    this.mayBeForALock = mayBeForALock;
  }

  boolean isForAResult() {
    return this == RESULT || this == FOREIGN_RESULT || this == SIGNAL;
  }

  boolean isAPark() {
    return this == PARK || this == BARE_PARK;
  }
}
