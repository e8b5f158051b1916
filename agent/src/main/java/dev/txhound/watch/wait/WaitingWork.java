package dev.txhound.watch.wait;

import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.Judge;
import org.jspecify.annotations.Nullable;

/** Work that has holds of its own, or is an errand for another's, or both. */
public class WaitingWork extends Holder {
  private @Nullable Errand errand;

  /** It is a part of any errand that it runs inside of. */
  protected WaitingWork(@Nullable WaitingWork enclosing) {
    super(enclosing);
    this.errand = enclosing == null ? null : enclosing.errand;
  }

  public final @Nullable Errand errand() {
    return errand;
  }

  /** It begins to run a task that was handed off from there. */
  public final void beginErrand(HandOffSite site, Object task, Notes notes) {
    errand = new Errand(site, task, errand, notes);
  }

  /** Its own, or that of the work which handed it off. */
  public final boolean isUnderHold() {
    return errand != null || current() != null;
  }

  /** Where its I/O would count: a transaction before a lease, its own before another's. */
  public final @Nullable HoldIo io(Judge judge) {
    Hold own = current();
    if (errand != null && isErrandAheadOf(own)) {
      return errand.io();
    }
    return own == null ? null : judge.ioOf(own);
  }

  final boolean isErrandAheadOf(@Nullable Hold own) {
    return errand != null
        && !errand.isOver()
        && (own == null || (own instanceof Lease && errand.site.hold() instanceof Transaction));
  }
}
