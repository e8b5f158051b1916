package dev.txhound.watch.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.txhound.support.sql.Sql;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A statement that was seen running, and the holds that may have been in its way. It has queued if
 * a lock can be followed from one who had it at the start, through those who each got it right
 * after the last one ended, to the statement's own end.
 */
final class LockWait {
  /** A commit frees its locks before it returns, so its end may be seen this much later. */
  static final long COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** "Right after" is within a tenth of the wait, and within these bounds. */
  private static final long LEAST_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

  private static final long LONGEST_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** A statement that fails sooner has more likely broken a constraint than timed out. */
  private static final long LEAST_TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final int MAX_RIVALS = 256;

  /** Some time for which one hold kept the statement waiting. */
  static final class Stretch {
    final Hold blocker;
    final long nanos;

    Stretch(Hold blocker, long nanos) {
      this.blocker = blocker;
      this.nanos = nanos;
    }
  }

  /** A transaction, or a statement outside of any. Its times count from the statement's start. */
  private static final class Rival {
    final Hold hold;
    final long seen;

    /** By which it was taking the lock, unless it had that when first seen. */
    final @Nullable LockWait statement;

    @Nullable Long locked;
    @Nullable Long freed;

    Rival(Hold hold, long seen, @Nullable LockWait statement) {
      this.hold = hold;
      this.seen = seen;
      this.statement = statement;
    }
  }

  final Hold hold;
  final Sql sql;
  private final int number;
  private final long startNanos;

  /** By their transactions, or else by their statements. */
  private final Map<Object, Rival> rivals = new LinkedHashMap<>();

  private boolean hasLooked;
  private boolean mayHaveChangedHands;
  private boolean ended;
  private boolean failed;
  private long nanos;

  LockWait(Hold hold, Sql sql, long nowNanos) {
    this.hold = hold;
    this.sql = sql;
    this.number = hold.session.finishedStatements() + 1;
    this.startNanos = nowNanos;
  }

  /** How long it has run. */
  long nanos() {
    return nanos;
  }

  long endNanos() {
    return startNanos + nanos;
  }

  boolean hasFailed() {
    return failed;
  }

  /** Must be asked at each look until it is true. */
  boolean checkEnded(long nowNanos) {
    nanos = nowNanos - startNanos;
    ended =
        hold.session.finishedStatements() - number >= 0
            || hold.session.runningSql() != sql
            || hold.hasEnded();
    failed = ended && hold.session.lastFailedStatement() == number;
    return ended;
  }

  void findRivals(List<Hold> open, Map<Hold, LockWait> running) {
    long seen = hasLooked ? nanos : 0;
    hasLooked = true;
    for (Hold other : open) {
      LockWait its = running.get(other);
      if (other.session == hold.session || rivals.size() >= MAX_RIVALS) {
        continue;
      }
      if (hasLocked(other)) {
        rivals.computeIfAbsent(other, first -> new Rival(other, seen, null));
      } else if (its != null
          && sql.locks.conflictsWith(its.sql.locks.taken, its.sql.locks.takenWhole)) {
        rivals.computeIfAbsent(
            other instanceof Lease ? its : other, first -> new Rival(other, seen, its));
      }
    }
  }

  private boolean hasLocked(Hold other) {
    return other instanceof Transaction && ((Transaction) other).mayBlock(sql.locks);
  }

  /** Goes on for a commit's length after its end. */
  void followRivals(long nowNanos) {
    long now = nowNanos - startNanos;
    for (Rival rival : rivals.values()) {
      LockWait its = rival.statement;
      boolean ranAlone = rival.hold instanceof Lease && requireNonNull(its).ended;
      if (rival.locked == null && (ranAlone || hasLocked(rival.hold))) {
        rival.locked = its == null ? rival.seen : now;
      }
      if (rival.freed == null
          && (ranAlone || rival.hold.hasEnded() || (ended && isCommitting(rival.hold)))) {
        rival.freed = now;
        mayHaveChangedHands |= rival.seen <= LONGEST_DELAY_NANOS;
      }
    }
    // On a busy table, those who came and went meanwhile would crowd out the queue.
    rivals.values().removeIf(rival -> !mayHaveChangedHands && rival.freed != null);
  }

  private static boolean isCommitting(Hold other) {
    return other.isInDriver() && other.session.runningSql() == null;
  }

  /** Or each would keep all the statements before it alive. */
  void forgetRivals() {
    rivals.clear();
  }

  /** In the order in which they had the lock. Empty if it is slow by itself. */
  List<Stretch> stretches() {
    Predicate<Rival> letItGo = rival -> isRightAfter(nanos, rival);
    Predicate<Rival> stillHasIt = rival -> rival.freed == null || rival.freed > nanos;
    // While it runs, a bystander's end proves nothing.
    List<Predicate<Rival>> endings =
        !ended
            ? List.of(stillHasIt, letItGo)
            : failed && nanos >= LEAST_TIMEOUT_NANOS
                ? List.of(letItGo, stillHasIt)
                : List.of(letItGo);
    for (Predicate<Rival> ending : endings) {
      List<Stretch> found = handOvers(this::hadItFirst, ending);
      found = found.isEmpty() ? handOvers(this::wasTakingItFirst, ending) : found;
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private long delay() {
    return Math.max(LEAST_DELAY_NANOS, Math.min(LONGEST_DELAY_NANOS, nanos / 10));
  }

  private boolean isRightAfter(long moment, Rival rival) {
    Long freed = rival.freed;
    return freed != null && moment - freed <= delay() && freed - moment <= COMMIT_NANOS;
  }

  private boolean hadItFirst(Rival rival) {
    return requireNonNull(rival.locked) <= delay();
  }

  /** Two statements that take equally long end together, and neither has waited. */
  private boolean wasTakingItFirst(Rival rival) {
    LockWait its = rival.statement;
    long keptFor = requireNonNullElse(rival.freed, nanos) - requireNonNull(rival.locked);
    return its != null
        && rival.seen <= delay()
        && (keptFor > delay() || its.nanos - nanos > delay());
  }

  /** The shortest chain is the likeliest. */
  private List<Stretch> handOvers(Predicate<Rival> isFirst, Predicate<Rival> isLast) {
    List<Rival> unreached = new ArrayList<>(rivals.values());
    unreached.removeIf(rival -> rival.locked == null);
    // Of equals, the one that ended nearest to the statement, or else the oldest.
    unreached.sort(
        Comparator.<Rival>comparingLong(
                rival -> rival.freed == null ? Long.MAX_VALUE : Math.abs(nanos - rival.freed))
            .thenComparingLong(rival -> -rival.hold.ageNanos(startNanos)));
    Queue<Rival> reached = new ArrayDeque<>(take(unreached, isFirst));
    Map<Rival, Rival> before = new HashMap<>();
    while (!reached.isEmpty()) {
      Rival rival = reached.remove();
      if (isLast.test(rival)) {
        return stretchesUpTo(rival, before);
      }
      for (Rival next : take(unreached, one -> isRightAfter(requireNonNull(one.locked), rival))) {
        before.put(next, rival);
        reached.add(next);
      }
    }
    return List.of();
  }

  private static List<Rival> take(List<Rival> from, Predicate<Rival> wanted) {
    List<Rival> taken = new ArrayList<>();
    from.removeIf(rival -> wanted.test(rival) && taken.add(rival));
    return taken;
  }

  private List<Stretch> stretchesUpTo(Rival last, Map<Rival, Rival> before) {
    List<Stretch> stretches = new ArrayList<>();
    long until = nanos;
    for (Rival rival = last; rival != null; rival = before.get(rival)) {
      Rival earlier = before.get(rival);
      long from = earlier == null ? 0 : Math.min(until, requireNonNull(earlier.freed));
      stretches.add(0, new Stretch(rival.hold, until - from));
      until = from;
    }
    return stretches;
  }
}
