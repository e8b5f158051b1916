package dev.txhound.rules;

import dev.txhound.config.Rule;
import dev.txhound.track.Worker;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** An operation in progress inside a transaction, being timed. */
public final class Call {
  private final TransactionNotes notes;
  private final Account account;
  private final Rule rule;
  private final long startNanos = System.nanoTime();
  private final AtomicLong bookedUntilNanos = new AtomicLong(startNanos);

  Call(TransactionNotes notes, Account account, Rule rule) {
    this.notes = notes;
    this.account = account;
    this.rule = rule;
    if (account.kind == Account.Kind.IO) {
      notes.callInProgress = this;
    }
  }

  public Rule rule() {
    return rule;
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
      notes.transaction.spentInDatabase(now - startNanos);
      return;
    }
    notes.callInProgress = null;
    bookUntil(now);
    // Nothing more is booked by a watcher that still holds this call.
    bookedUntilNanos.set(Long.MAX_VALUE);
    if (outermost) {
      worker.spentInIo(now - startNanos);
    }
  }

  /** The call goes on elsewhere: time that the transaction spends waiting for it is its cost. */
  public void continuesAs(Future<?> future) {
    notes.expect(future, () -> new Call(notes, account, rule));
  }
}
