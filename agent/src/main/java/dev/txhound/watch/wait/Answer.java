package dev.txhound.watch.wait;

import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.HoldIo;
import org.jspecify.annotations.Nullable;

/** Something that a thread has received over a connection that this JVM opened. */
final class Answer {
  final Target from;
  final long heardNanos;

  /** The ways in which a hold may have woken the thread that brings it. */
  final int[] reachedBy;

  /** Whether it has only preceded a signal with no value, such as releases a lock. */
  final boolean mayEndALock;

  // These are identity hashes, so that a future which is kept keeps no hold. Zero is none.
  private final int hearer = System.identityHashCode(Thread.currentThread());
  private final int judgedFor;
  private final int judgedUnder;
  private final boolean wasJudgedForErrand;

  /** Takes where the receive, or an earlier wait for it, has had its verdict. */
  Answer(Target from, long heardNanos, @Nullable HoldIo judged, int... reachedBy) {
    this.from = from;
    this.heardNanos = heardNanos;
    this.reachedBy = reachedBy;
    this.mayEndALock = false;
    this.judgedFor = System.identityHashCode(judged);
    this.judgedUnder = judged == null ? 0 : System.identityHashCode(judged.hold());
    this.wasJudgedForErrand = judged != null && judged.handedOff != null;
  }

  Answer(Answer earlier, int[] reachedBy, boolean mayEndALock) {
    this.mayEndALock = mayEndALock;
    this.from = earlier.from;
    this.heardNanos = earlier.heardNanos;
    this.reachedBy = reachedBy;
    this.judgedFor = earlier.judgedFor;
    this.judgedUnder = earlier.judgedUnder;
    this.wasJudgedForErrand = earlier.wasJudgedForErrand;
  }

  /** The same once the calling thread has waited for it, so that one answer gets one verdict. */
  Answer awaitedUnder(@Nullable HoldIo waiter, int... waiterReachedBy) {
    return waiter != null && isNewsFor(waiter)
        ? new Answer(from, heardNanos, waiter, waiterReachedBy)
        : new Answer(this, waiterReachedBy, mayEndALock);
  }

  boolean isNewerThan(Answer other) {
    return heardNanos - other.heardNanos > 0;
  }

  /**
   * False if it came before the hold began, or is the waiting work's own and has only come back.
   */
  boolean isNewsFor(HoldIo waiter) {
    return waiter.hold().ageNanos(heardNanos) > 0
        && judgedFor != System.identityHashCode(waiter)
        && (judgedFor == 0
            || wasJudgedForErrand
            || (!wasJudgedUnder(waiter)
                && hearer != System.identityHashCode(Thread.currentThread())));
  }

  /** Whether any work of that hold has had its verdict. */
  boolean wasJudgedUnder(HoldIo waiter) {
    return judgedUnder == System.identityHashCode(waiter.hold());
  }
}
