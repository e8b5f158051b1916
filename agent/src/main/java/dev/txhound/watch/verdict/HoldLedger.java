package dev.txhound.watch.verdict;

import dev.txhound.support.Sum;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.finding.Finding;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Lease;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides one hold's time among its findings, so that each moment counts once, and gives the time
 * of those who queue for its locks to the finding that explains it. Any thread may call, and what
 * later turns out wrong is taken back.
 */
final class HoldLedger {
  private static final int MAX_LINKS = 256;

  /**
   * The finding that answers for a hold's locks. Victims keep this and not the ledger, or the last
   * in the queue for a hot row would keep all before it alive.
   */
  private static final class Blame {
    volatile @Nullable Finding finding;

    /** Stands for the hold that the finding is of. In a deadlock, that comes round again. */
    volatile @Nullable Object origin;
  }

  private final HoldFindings notes;
  private final Lock lock = new ReentrantLock();
  private final Object identity = new Object();

  /** Whether it has had its verdict as too long or as idle. */
  final AtomicBoolean judged = new AtomicBoolean();

  /** That verdict, and the time that it loses unless another finding has that. */
  private @Nullable Cause overstay;

  private long overrunNanos;
  private final IdleTime idle = new IdleTime();
  private @Nullable Share overstayed;
  private @Nullable Finding explainedBy;
  private @Nullable Share leak;

  /** Its own waits for the locks of others. */
  private final Map<Blame, Long> queues = new ConcurrentHashMap<>();

  /** The waits of others for its locks. */
  private long blockedCount;

  private long blockedNanos;
  private final Blame blame = new Blame();

  /** While it is open, since they follow when its explanation changes. */
  private final Set<HoldLedger> victims = new HashSet<>();

  HoldLedger(HoldFindings notes) {
    this.notes = notes;
  }

  void overstays(Cause verdict) {
    change(() -> overstay = verdict);
  }

  void leaks(Cause verdict) {
    change(() -> leak = notes.count(verdict));
  }

  /** A transaction is this much older than it should be. */
  void overruns(long nanos) {
    change(() -> overrunNanos = Math.max(overrunNanos, nanos));
  }

  /** Nothing has run on a lease for this long. */
  void idles(long nanos, boolean isLong, long nowNanos) {
    change(() -> idle.see(nanos, isLong, nowNanos, bookedNanos()));
  }

  /**
   * A statement of the victim's has waited for a lock of this hold. Both figures may be negative.
   */
  void blocks(HoldLedger victim, long count, long nanos) {
    change(
        () -> {
          blockedCount += count;
          blockedNanos += nanos;
          bookBlocking(blame.finding, count, nanos);
          if (!notes.hold.hasEnded() && victims.size() < MAX_LINKS) {
            victims.add(victim);
          }
        });
    victim.change(
        () -> {
          long total = victim.queues.getOrDefault(blame, 0L) + nanos;
          victim.queues.remove(blame);
          if (total > 0 && victim.queues.size() < MAX_LINKS) {
            victim.queues.put(blame, total);
          }
        });
  }

  long queuedNanos() {
    return queues.values().stream().mapToLong(nanos -> nanos).sum();
  }

  void settle() {
    change(() -> {});
  }

  /** The hold has ended, and has had its last verdict. */
  void close() {
    change(victims::clear);
  }

  private void change(Runnable change) {
    List<HoldLedger> affected;
    lock.lock();
    try {
      Finding before = blame.finding;
      change.run();
      if (notes.hold instanceof Lease) {
        divideLease();
      } else {
        divideTransaction();
      }
      affected = blame.finding == before ? List.of() : List.copyOf(victims);
    } finally {
      lock.unlock();
    }
    // With no lock held, since two holds may be each other's victims.
    affected.forEach(HoldLedger::settle);
  }

  /** A lease has locks only while a statement runs, so its idle time and its queues never mix. */
  private void divideLease() {
    Share largest = 2 * idle.explainedNanos() >= idle.nanos() ? largestShare() : null;
    bookOverstay(largest == null ? null : largest.finding, idle.nanos() - idle.explainedNanos());
    Blame ahead = longestQueue();
    answerWith(ahead == null ? null : ahead.finding, ahead);
  }

  private void divideTransaction() {
    Hold hold = notes.hold;
    long now = System.nanoTime();
    if (leak != null && hold.owner() != null) {
      leak.bookInAll(leak.finding.waitNanos, Math.max(leak.nanos(), hold.idleNanos(now)));
    }
    long ownNanos = bookedNanos();
    long queuedNanos = queuesBehindOthers().mapToLong(Map.Entry::getValue).sum();
    Share largest = largestShare();
    Finding explanation = null;
    Blame ahead = null;
    if (leak != null) {
      explanation = leak.finding;
    } else if (2 * (ownNanos + queuedNanos) >= hold.spanNanos(now)) {
      ahead = largest == null || queuedNanos > largest.nanos() ? longestQueue() : null;
      explanation = ahead != null ? ahead.finding : largest == null ? null : largest.finding;
    }
    long blamedNanos = blamedQueues().mapToLong(Map.Entry::getValue).sum();
    bookOverstay(explanation, Math.max(0, overrunNanos - ownNanos - blamedNanos));
    answerWith(explanation != null || overstayed == null ? explanation : overstayed.finding, ahead);
  }

  private Stream<Share> otherShares() {
    return notes.shares().stream().filter(share -> share != overstayed && share.nanos() > 0);
  }

  private long bookedNanos() {
    return otherShares().mapToLong(Share::nanos).sum();
  }

  private @Nullable Share largestShare() {
    return otherShares().max(Comparator.comparingLong(Share::nanos)).orElse(null);
  }

  /** Those whose time some finding has as its blocking. */
  private Stream<Map.Entry<Blame, Long>> blamedQueues() {
    return queues.entrySet().stream().filter(queue -> queue.getKey().finding != null);
  }

  private Stream<Map.Entry<Blame, Long>> queuesBehindOthers() {
    return blamedQueues().filter(queue -> queue.getKey().origin != identity);
  }

  private @Nullable Blame longestQueue() {
    return queuesBehindOthers()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  private void answerWith(@Nullable Finding finding, @Nullable Blame passedOnFrom) {
    blame.origin = passedOnFrom == null ? identity : passedOnFrom.origin;
    if (finding != blame.finding) {
      bookBlocking(blame.finding, -blockedCount, -blockedNanos);
      bookBlocking(finding, blockedCount, blockedNanos);
      blame.finding = finding;
    }
  }

  private void bookOverstay(@Nullable Finding explanation, long nanos) {
    if (overstay == null) {
      return;
    }
    if (overstayed != null && explanation != explainedBy) {
      overstayed.bookInAll(figureOf(overstayed), 0);
      notes.takeBack(overstayed);
      overstayed = null;
    }
    if (overstayed == null) {
      explainedBy = explanation;
      overstayed = notes.count(overstay.under(explanation));
    }
    overstayed.bookInAll(figureOf(overstayed), nanos);
  }

  private Sum figureOf(Share share) {
    return notes.hold instanceof Lease ? share.finding.waitNanos : share.finding.overrunNanos;
  }

  private static void bookBlocking(@Nullable Finding finding, long count, long nanos) {
    if (finding != null) {
      finding.blockingCount.add(count);
      finding.blockingNanos.add(nanos);
    }
  }
}
