package dev.txhound.track;

import dev.txhound.log.LogRecord;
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

  private final Supplier<Site> opener;
  private final ObjLongConsumer<Transaction> beforeEnd;
  private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
  private final Map<String, SiteTotals> sites = new ConcurrentHashMap<>();

  /**
   * Makes an empty tracker.
   *
   * @param opener finds the current thread's site by walking its stack
   * @param beforeEnd is given each transaction as it ends, with the time
   */
  public Tracker(Supplier<Site> opener, ObjLongConsumer<Transaction> beforeEnd) {
    this.opener = opener;
    this.beforeEnd = beforeEnd;
  }

  Transaction begin(Session session, Worker worker) {
    if (!session.watched) {
      session.watched = true;
      sessions.add(session);
    }
    String line = worker.callingLine();
    SiteTotals totals = line == null ? null : sites.get(line);
    if (totals == null) {
      totals = totalsOf(line == null ? opener.get() : Site.parse(line));
    }
    return new Transaction(totals, System.nanoTime());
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

  public void forEachOpen(Consumer<Transaction> action) {
    for (Session session : sessions) {
      if (session.database.isGone()) {
        session.closed();
      }
      Transaction open = session.transaction();
      if (open != null) {
        action.accept(open);
      }
    }
  }

  /** For when the JVM ends: what is open then has been held until then. */
  public void endAll() {
    sessions.forEach(session -> session.end(Outcome.NEITHER));
  }

  /** Hands over what was added since the last call. */
  public void drainTo(Consumer<LogRecord> sink) {
    sites.values().forEach(totals -> totals.drainTo(sink));
  }
}
