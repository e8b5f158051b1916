package dev.txhound.rules;

import dev.txhound.config.Rule;
import dev.txhound.targets.Target;
import dev.txhound.track.Worker;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** An operation in progress under a hold, being timed. */
public final class Call {
  private final Trail trail;
  private final Account account;
  private final Rule category;
  final Target target;
  final long startNanos = System.nanoTime();
  private final AtomicLong bookedUntilNanos = new AtomicLong(startNanos);

  Call(Trail trail, Account account, Rule category, Target target) {
    this.target = target;
    this.trail = trail;
    this.account = account;
    this.category = category;
    if (account.kind != Account.Kind.DATABASE) {
      trail.callInProgress = this;
    }
  }

  /** Network, file or process, named by its rule for transactions. */
  public Rule category() {
    return category;
  }

  /** The line that makes it, if it is a finding. */
  @Nullable String site() {
    Finding finding = account.finding();
    return finding == null ? null : finding.description().text("site");
  }

  /** Books the time so far, so that a call that never returns still shows its cost. */
  void bookUntil(long nowNanos) {
    long before = bookedUntilNanos.getAndAccumulate(nowNanos, Math::max);
    account.add(Math.max(0, nowNanos - before));
  }

  /**
   * Stops the clock.
   *
   * @param outermost false inside another call, whose time already includes this one's
   */
  public void finish(Worker worker, boolean outermost) {
    long now = System.nanoTime();
    if (account.kind == Account.Kind.DATABASE) {
      if (!trail.isHandedOff()) {
        trail.hold().spentInDatabase(now - startNanos);
      }
      return;
    }
    trail.callInProgress = null;
    bookUntil(now);
    // Nothing more is booked by a watcher that still holds this call.
    bookedUntilNanos.set(Long.MAX_VALUE);
    if (outermost) {
      worker.spentInIo(now - startNanos);
    }
  }

  /**
   * The call goes on elsewhere, and the time spent waiting for it is its cost.
   *
   * @param future its end; without one, any wait before the next statement is taken to be for it
   */
  public void continuesAs(@Nullable Future<?> future) {
    int statements = trail.hold().statementCount();
    trail.expect(
        future != null ? future::isDone : () -> trail.hold().statementCount() != statements,
        () -> new Call(trail, account, category, target));
  }
}
