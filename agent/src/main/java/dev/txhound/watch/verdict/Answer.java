package dev.txhound.watch.verdict;

import dev.txhound.watch.targets.Target;
import org.jspecify.annotations.Nullable;

/** Something that a thread has received over a connection that this JVM opened. */
public final class Answer {
  final Target from;
  private final long heardNanos;

  /** Where the receive itself was judged, if it was under a hold. */
  private final @Nullable HoldIo heardUnder;

  private final int hearer = System.identityHashCode(Thread.currentThread());

  /** Called on the thread that received it. */
  public Answer(Target from, long heardNanos, @Nullable HoldIo heardUnder) {
    this.from = from;
    this.heardNanos = heardNanos;
    this.heardUnder = heardUnder;
  }

  /** The same answer, once the work that has this hold has waited for it. */
  public Answer awaitedUnder(HoldIo waiter) {
    return waiter.isHandedOff() || !isNewsFor(waiter) ? this : new Answer(from, heardNanos, waiter);
  }

  public boolean isNewerThan(Answer other) {
    return heardNanos - other.heardNanos > 0;
  }

  /**
   * False if it came before the hold began, or is the waiting work's own and has only come back.
   */
  public boolean isNewsFor(HoldIo waiter) {
    return waiter.hold().ageNanos(heardNanos) > 0
        && heardUnder != waiter
        && (heardUnder == null
            || heardUnder.isHandedOff()
            || (heardUnder.hold() != waiter.hold()
                && hearer != System.identityHashCode(Thread.currentThread())));
  }

  /** Whether work that the hold handed off has received it, and so has had its verdict. */
  boolean wasJudgedFor(HoldIo waiter) {
    return heardUnder != null && heardUnder.hold() == waiter.hold();
  }
}
