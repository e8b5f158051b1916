package dev.txhound.watch.verdict;

import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.LockWait.Stretch;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Watches the running statements, and books the time that each has queued for a lock to those who
 * had that. Only the agent's own threads call this, many times a second.
 */
public final class LockQueues {
  /** A statement that still runs is taken to be queued after this long, until its end tells. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final HoldFindings.Source findings;
  private final Map<Hold, LockWait> running = new LinkedHashMap<>();

  /** In the order of their ends. */
  private final Queue<LockWait> ended = new ArrayDeque<>();

  private final Map<LockWait, List<Stretch>> booked = new HashMap<>();

  public LockQueues(HoldFindings.Source findings) {
    this.findings = findings;
  }

  /** Takes the open holds, and whether this is the last look. */
  public void look(List<Hold> open, boolean isLast) {
    look(open, isLast, System.nanoTime());
  }

  synchronized void look(List<Hold> open, boolean isLast, long nowNanos) {
    noteEnds(nowNanos);
    noteStarts(open, nowNanos);
    for (LockWait wait : running.values()) {
      // Most statements are seen only once.
      if (wait.nanos() > 0) {
        wait.findRivals(open, running);
        wait.followRivals(nowNanos);
        presume(wait);
      }
    }
    ended.forEach(wait -> wait.followRivals(nowNanos));
    while (!ended.isEmpty()
        && (isLast || nowNanos - ended.element().endNanos() > LockWait.COMMIT_NANOS)) {
      LockWait wait = ended.remove();
      book(wait, wait.stretches());
      booked.remove(wait);
      wait.forgetRivals();
    }
  }

  private void noteEnds(long nowNanos) {
    for (Iterator<LockWait> all = running.values().iterator(); all.hasNext(); ) {
      LockWait wait = all.next();
      if (wait.checkEnded(nowNanos)) {
        all.remove();
        show(wait, List.of());
        ended.add(wait);
      }
    }
  }

  private void noteStarts(List<Hold> open, long nowNanos) {
    for (Hold hold : open) {
      Sql sql = hold.session.runningSql();
      if (sql != null && !(hold instanceof Lease && hold.session.transaction() != null)) {
        running.computeIfAbsent(hold, first -> new LockWait(hold, sql, nowNanos));
      }
    }
  }

  private void presume(LockWait wait) {
    List<Stretch> stretches = wait.stretches();
    show(wait, stretches);
    if (wait.nanos() > PATIENCE_NANOS) {
      book(wait, stretches);
    }
  }

  private void show(LockWait wait, List<Stretch> stretches) {
    HoldFindings notes = HoldFindings.ifAny(wait.hold);
    if (!stretches.isEmpty()) {
      findings.of(wait.hold).queuedBehind = stretches.get(stretches.size() - 1).blocker.site();
    } else if (notes != null) {
      notes.queuedBehind = null;
    }
  }

  /** Replaces what was booked for the statement before. It counts once, for its longest stretch. */
  private void book(LockWait wait, List<Stretch> stretches) {
    Map<Hold, long[]> changes = new LinkedHashMap<>();
    tally(changes, stretches, 1);
    tally(changes, booked.getOrDefault(wait, List.of()), -1);
    if (changes.isEmpty()) {
      return;
    }
    booked.put(wait, stretches);
    HoldLedger victim = findings.of(wait.hold).ledger();
    if (!stretches.isEmpty()
        && wait.hold instanceof Transaction
        && 2 * wait.nanos() >= victim.queuedNanos()) {
      ((Transaction) wait.hold).queuedIn(wait.sql, wait.hasFailed());
    }
    changes.forEach(
        (blocker, change) -> findings.of(blocker).ledger().blocks(victim, change[0], change[1]));
  }

  /** Adds to each blocker's count and time. */
  private static void tally(Map<Hold, long[]> changes, List<Stretch> stretches, int sign) {
    Stretch longest =
        stretches.stream().max(Comparator.comparingLong(one -> one.nanos)).orElse(null);
    for (Stretch stretch : stretches) {
      long[] change = changes.computeIfAbsent(stretch.blocker, first -> new long[2]);
      change[0] += stretch == longest ? sign : 0;
      change[1] += sign * stretch.nanos;
    }
  }
}
