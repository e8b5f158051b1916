package dev.txhound.watch.verdict;

import dev.txhound.support.Sum;
import dev.txhound.watch.finding.Cause;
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
  private volatile Gate.@Nullable Charge charge;

  private boolean wasBlocked;

  private final AtomicLong nanos = new AtomicLong();

  Share(Finding finding) {
    this.finding = finding;
  }

  void block() {
    if (!wasBlocked) {
      wasBlocked = true;
      finding.blocked.add(1);
    }
  }

  /** Called for each of its causes, since an earlier one may have been in the baseline. */
  void chargeAt(Gate gate, Cause cause) {
    if (gate.isArmed() && charge == null) {
      charge = gate.charge(finding, cause);
    }
  }

  /** Undoes its count. */
  void takeBack() {
    finding.count.add(-1);
    isTakenBack = true;
    Gate.Charge made = charge;
    if (made != null) {
      made.takeBack();
    }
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
  public void bookInAll(Sum figure, long totalNanos) {
    figure.add(totalNanos - nanos.getAndSet(totalNanos));
  }

  public long nanos() {
    return nanos.get();
  }

  public void bookOverrun(long moreNanos) {
    book(finding.overrunNanos, moreNanos);
  }
}
