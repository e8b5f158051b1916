package dev.txhound.track;

import dev.txhound.log.LogRecord;
import dev.txhound.stack.Opener;
import dev.txhound.stack.Site;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** All the sessions of this JVM, and the totals of each place that opens transactions. */
public final class Tracker {
  private static final int MAX_SITES = 2000;
  private static final Site OTHER_SITES = new Site("other", "sites", "past the limit", -1);

  private final Supplier<Opener> opener;
  private final ObjLongConsumer<Hold> beforeEnd;
  private final Map<String, Opener> openersByLine = new ConcurrentHashMap<>();
  private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
  private final Map<String, SiteTotals> sites = new ConcurrentHashMap<>();

  /**
   * Makes an empty tracker.
   *
   * @param opener finds the current thread's site by walking its stack
   * @param beforeEnd is given each transaction and lease as it ends, with the time
   */
  public Tracker(Supplier<Opener> opener, ObjLongConsumer<Hold> beforeEnd) {
    this.opener = opener;
    this.beforeEnd = beforeEnd;
  }

  Transaction begin(Session session, Worker worker) {
    watch(session);
    Opener by = openerFor(worker);
    Lease lease = session.custody.lease();
    boolean onToolsLease = lease != null && lease.isExempt() && session.custody.test == null;
    return new Transaction(session, totalsOf(by.site), by.isTool || onToolsLease);
  }

  Lease lend(Session session, Worker worker) {
    watch(session);
    Opener by = openerFor(worker);
    return new Lease(session, by.site, by.isTool);
  }

  private void watch(Session session) {
    if (!session.watched) {
      session.watched = true;
      sessions.add(session);
    }
  }

  private Opener openerFor(Worker worker) {
    String line = worker.callingLine();
    if (line == null) {
      return opener.get();
    }
    Opener known = openersByLine.get(line);
    return known != null
        ? known
        : openersByLine.computeIfAbsent(line, text -> new Opener(Site.parse(text), false));
  }

  /** Ends a lease, or a transaction that is not to be counted. */
  void end(Hold hold) {
    // Only notes need attention, and most holds have none.
    if (hold.end() && hold.notes().get() != null) {
      beforeEnd.accept(hold, System.nanoTime());
    }
  }

  private SiteTotals totalsOf(Site site) {
    SiteTotals known = sites.get(site.toString());
    if (known != null) {
      return known;
    }
    Site kept = sites.size() < MAX_SITES ? site : OTHER_SITES;
    return sites.computeIfAbsent(kept.toString(), absent -> new SiteTotals(kept));
  }

  void end(Transaction transaction, Outcome outcome) {
    long now = System.nanoTime();
    if (transaction.end()) {
      transaction.totals.add(transaction, outcome, transaction.ageNanos(now));
      beforeEnd.accept(transaction, now);
    }
  }

  void unwatch(Session session) {
    session.watched = false;
    sessions.remove(session);
  }

  public void forEachOpen(Consumer<Hold> action) {
    for (Session session : sessions) {
      if (session.database.isGone()) {
        session.closed();
      }
      Transaction open = session.transaction();
      if (open != null) {
        action.accept(open);
      }
      Lease lease = session.custody.lease();
      if (lease != null) {
        action.accept(lease);
      }
    }
  }

  /** For when the JVM ends: what is open then has been held until then. */
  public void endAll() {
    for (Session session : sessions) {
      session.end(Outcome.NEITHER);
      session.custody.endLease();
    }
  }

  /** Hands over what was added since the last call. */
  public void drainTo(Consumer<LogRecord> sink) {
    sites.values().forEach(totals -> totals.drainTo(sink));
  }
}
