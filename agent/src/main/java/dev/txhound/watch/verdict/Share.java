package dev.txhound.watch.verdict;

import dev.txhound.support.Sum;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.gate.Gate;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One hold's part in one finding. */
public final class Share {
  public final Finding finding;

  /** Set when it has turned out to be part of another. */
  public volatile boolean isTakenBack;

  /** Is run whenever it has lost more time. */
  public volatile @Nullable Runnable onBooking;

  /** Null unless the finding fails a test or the run. */
  volatile Gate.@Nullable Charge charge;

  boolean wasBlocked;

  private final AtomicLong nanos = new AtomicLong();

  Share(Finding finding) {
    this.finding = finding;
  }

  /** Takes one of its finding's sums. */
  void book(Sum figure, long moreNanos) {
    nanos.addAndGet(moreNanos);
    figure.add(moreNanos);
    Runnable listener = onBooking;
    if (listener != null) {
      listener.run();
    }
  }

  /** For a share that has only the one figure. */
  void bookInAll(Sum figure, long totalNanos) {
    figure.add(totalNanos - nanos.getAndSet(totalNanos));
  }

  public long nanos() {
    return nanos.get();
  }

  public void bookOverrun(long moreNanos) {
    book(finding.overrunNanos, moreNanos);
  }
}
