package dev.txhound.watch.verdict;

import dev.txhound.log.field.FindingFields;
import dev.txhound.support.config.Rule;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.track.Holder;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/** An operation in progress under a hold, being timed. */
public final class TimedCall {
  /** A watcher leaves a younger call alone. */
  static final long WATCHED_NANOS = 100_000;

  private static final AtomicLongFieldUpdater<TimedCall> BOOKED =
      AtomicLongFieldUpdater.newUpdater(TimedCall.class, "bookedNanos");

  private final HoldIo holdIo;
  private final IoCost cost;
  private final Rule category;
  final Target target;
  final long startNanos = System.nanoTime();

  @SuppressWarnings("unused") // Through its updater.
  private volatile long bookedNanos;

  TimedCall(HoldIo holdIo, IoCost cost, Rule category, Target target) {
    this.target = target;
    this.holdIo = holdIo;
    this.cost = cost;
    this.category = category;
    if (cost.kind != IoCost.Kind.DATABASE) {
      holdIo.setCallInProgress(this);
    }
  }

  /** Network, file or process, named by its rule for transactions. */
  public Rule category() {
    return category;
  }

  /** Null unless it is deliberate I/O with a host. */
  public @Nullable Target allowedEndpoint() {
    return cost.kind == IoCost.Kind.ALLOWED && target instanceof Endpoint ? target : null;
  }

  /** The line that makes it, if it is a finding. */
  @Nullable String site() {
    Share share = cost.share();
    return share == null ? null : share.finding.description().text(FindingFields.SITE);
  }

  /** Books the time so far, so that a call that never returns still shows its cost. */
  void bookUntil(long nowNanos) {
    if (nowNanos - startNanos < WATCHED_NANOS) {
      return;
    }
    long before = BOOKED.getAndAccumulate(this, nowNanos - startNanos, Math::max);
    cost.add(Math.max(0, nowNanos - startNanos - before));
  }

  /**
   * Stops the clock.
   *
   * @param outermost false inside another call, whose time already includes this one's
   */
  public void finish(Holder holder, boolean outermost) {
    long now = System.nanoTime();
    if (cost.kind == IoCost.Kind.DATABASE) {
      if (!holdIo.isHandedOff()) {
        holdIo.hold().spentInDatabase(startNanos);
      }
      return;
    }
    holdIo.setCallInProgress(null);
    if (now - startNanos < WATCHED_NANOS && category == Rule.FILE_IN_TRANSACTION) {
      holdIo.bookSoon(cost, now - startNanos);
    } else {
      // Nothing more is booked by a watcher that still holds this call.
      cost.add(Math.max(0, now - startNanos - BOOKED.getAndSet(this, Long.MAX_VALUE)));
    }
    if (outermost) {
      holder.spentInIo(now - startNanos);
    }
  }

  /** Times a wait for the same call, which has gone on elsewhere. */
  public TimedCall again() {
    return new TimedCall(holdIo, cost, category, target);
  }

  /** Stops the clock of a wait that was for something else after all. */
  public void withdraw() {
    holdIo.setCallInProgress(null);
    cost.add(-BOOKED.getAndSet(this, Long.MAX_VALUE));
  }

  public Target target() {
    return target;
  }

  public IoCost cost() {
    return cost;
  }
}
