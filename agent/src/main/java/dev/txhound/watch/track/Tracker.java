package dev.txhound.watch.track;

import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.sql.Sql;
import dev.txhound.watch.caller.Tracers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** All the sessions and pools of this JVM, and each place that takes holds. */
public final class Tracker {

  private static final long NOTABLE_IDLE_NANOS = 1_000_000;

  public final Pools pools = new Pools();
  public final Tracers tracers = new Tracers();
  public final DeclaredMethods declared = new DeclaredMethods();

  final HoldEvents events;
  private final Stacks stacks;

  private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
  public final Openers openers;

  public Tracker(CurrentOptions options, Stacks stacks, HoldEvents events) {
    this.stacks = stacks;
    this.events = events;
    this.openers = new Openers(options, stacks);
  }

  Transaction begin(Session session, Holder holder) {
    Lease lease = session.leaseState.lease();
    Transaction begun = new Transaction(session, lease);
    if (lease != null) {
      session.clock.settle(lease, begun.beganNanos);
    }
    openers.assign(begun, holder, lease);
    holder.line.hasBegun();
    if (holder.local() != null && holder.local().isBeginning) {
      holder.local().fetched = begun;
    }
    boolean isOwn =
        begun.isTools || (session.mode.isManagedByHand() && !session.leaseState.isEnlisted());
    ManagedTransaction managed = isOwn ? null : ManagedTransaction.over(holder);
    if (managed != null) {
      begun.declaredAt = managed.declaredAt(holder);
      begun.managed = managed;
      managed.add(begun);
    }
    return watch(begun);
  }

  Lease lend(Session session, Holder holder, @Nullable Pool pool, long nowNanos) {
    Lease lease = new Lease(session, pool, nowNanos);
    openers.assign(lease, holder, null);
    return watch(lease);
  }

  private <T extends Hold> T watch(T hold) {
    if (!hold.session.watched) {
      hold.session.watched = true;
      sessions.add(hold.session);
    }
    hold.span = tracers.current();
    events.began(hold);
    if (hold.place().wantsStack && hold.certainty != Openers.Certainty.PENDING) {
      hold.place().wantsStack = false;
      hold.beginStack = stacks.capture().below(Frame::isJdbcCall).lines();
    }
    return hold;
  }

  void end(Lease lease) {
    if (lease.end()) {
      long now = System.nanoTime();
      settleOpener(lease);
      lease.session.clock.settle(lease, now);
      if (lease.pool != null) {
        lease.pool.returned(lease, now);
      }
      inspect(lease, now);
    }
  }

  private void settleOpener(Hold ended) {
    if (ended.certainty != Openers.Certainty.KNOWN && ended.statementCount() == 0) {
      openers.sample.ran(ended, Sql.UNSEEN, false);
    }
  }

  /** Ends a transaction that is not to be counted. */
  void discard(Transaction transaction) {
    if (transaction.end()) {
      long now = System.nanoTime();
      transaction.session.clock.settle(transaction, now);
      inspect(transaction, now);
    }
  }

  private void inspect(Hold ended, long nowNanos) {
    // Most holds have no notes, and end right after their last use.
    if (ended.notes() != null || nowNanos - ended.usedNanos > NOTABLE_IDLE_NANOS) {
      events.ended(ended, nowNanos);
    }
    ended.span = null;
  }

  void end(Transaction transaction, Outcome outcome) {
    long now = System.nanoTime();
    if (transaction.end()) {
      if (outcome == Outcome.COMMIT
          && transaction.leftOpenBy == Thread.currentThread()
          && transaction.lease() == null) {
        events.committedAfterClose(transaction);
      }
      settleOpener(transaction);
      transaction.usedNanos = now;
      long estimatedNanos = transaction.session.clock.settle(transaction, now);
      Lease lease = transaction.lease();
      if (lease != null) {
        lease.dbNanos += estimatedNanos;
        lease.usedNanos = now;
      }
      transaction.place().transactions().add(transaction, outcome, transaction.ageNanos(now));
      events.ended(transaction, now);
      transaction.span = null;
    }
  }

  void unwatch(Session session) {
    session.watched = false;
    sessions.remove(session);
  }

  /** Whether the program has taken a hold yet. */
  public boolean isInUse() {
    return !openers.places.all().isEmpty();
  }

  /** Every open transaction and lease. */
  public List<Hold> open() {
    List<Hold> open = new ArrayList<>();
    long now = System.nanoTime();
    for (Session session : sessions) {
      session.clock.watch(now);
      if (session.database.isGone()) {
        session.closed();
      }
      Transaction transaction = session.transaction();
      if (transaction != null) {
        open.add(transaction);
      }
      Lease lease = session.leaseState.lease();
      if (lease != null) {
        open.add(lease);
      }
    }
    return open;
  }

  /** For when the agent stops: what is open then has been held until then. */
  public void endAll() {
    for (Session session : sessions) {
      session.end(Outcome.NEITHER);
      session.leaseState.endLease();
    }
  }

  /** Of each place that has opened a transaction. */
  public List<SiteTotals> sites() {
    List<SiteTotals> sites = new ArrayList<>();
    for (HoldSite place : openers.places.all()) {
      SiteTotals totals = place.transactionsIfAny();
      if (totals != null) {
        sites.add(totals);
      }
    }
    return sites;
  }
}
