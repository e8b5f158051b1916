package dev.txhound.watch.verdict;

/** A lease's long stretches without use, and how much of them its other findings have booked. */
final class IdleTime {
  private long earlierNanos;
  private long earlierExplainedNanos;

  // Of the present stretch.
  private long sinceNanos;
  private long presentNanos;
  private long presentExplainedNanos;
  private long bookedBeforeNanos;

  private long lastBookedNanos;

  /** Takes how long nothing has run, and all that the other findings have booked so far. */
  void see(long idleNanos, boolean isLong, long nowNanos, long bookedNanos) {
    if (nowNanos - idleNanos != sinceNanos) {
      earlierNanos = nanos();
      earlierExplainedNanos = explainedNanos();
      sinceNanos = nowNanos - idleNanos;
      presentNanos = 0;
      // Calls between earlier statements explain nothing of this stretch.
      bookedBeforeNanos = Math.max(lastBookedNanos, bookedNanos - idleNanos);
    }
    lastBookedNanos = bookedNanos;
    presentNanos = Math.max(presentNanos, isLong ? idleNanos : 0);
    presentExplainedNanos = Math.max(0, Math.min(presentNanos, bookedNanos - bookedBeforeNanos));
  }

  long nanos() {
    return earlierNanos + presentNanos;
  }

  long explainedNanos() {
    return earlierExplainedNanos + presentExplainedNanos;
  }
}
