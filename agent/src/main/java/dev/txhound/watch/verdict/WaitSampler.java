package dev.txhound.watch.verdict;

import dev.txhound.analysis.stack.Snapshot;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Transaction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/**
 * Looks at the threads of open transactions, for the waits that have not ended yet and for those
 * that no hook can see, such as one for a monitor. One thread calls it.
 */
public final class WaitSampler {
  /**
   * A wait that an answer may yet end is left open this long, which leaves time to log it in a
   * second.
   */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(600);

  /** A longer gap between two looks says little about the time in it. */
  private static final long LONGEST_SAMPLE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private static final int MAX_REMEMBERED = 256;

  private final CurrentOptions options;
  private final Stacks stacks;
  private final NeverReported neverReported;
  private final HoldFindings.Source findings;
  private final WaitJudge judge;

  /**
   * By opener. Taking a stack can stop the JVM, so a round takes one, and the rest make do with
   * these.
   */
  private final Map<Site, Snapshot> latestStacks = new HashMap<>();

  private boolean tookStack;
  private long sampledNanos = System.nanoTime();

  public WaitSampler(
      CurrentOptions options,
      Stacks stacks,
      NeverReported neverReported,
      HoldFindings.Source findings,
      WaitJudge judge) {
    this.options = options;
    this.stacks = stacks;
    this.neverReported = neverReported;
    this.findings = findings;
    this.judge = judge;
  }

  public void sample(List<Hold> open) {
    long now = System.nanoTime();
    long gapNanos = Math.min(LONGEST_SAMPLE_NANOS, now - sampledNanos);
    sampledNanos = now;
    tookStack = false;
    if (open.isEmpty()) {
      // A stack keeps the classes on it alive.
      latestStacks.clear();
      return;
    }
    Map<Thread, Hold> innermost = new HashMap<>();
    Set<Thread> accountedFor = new HashSet<>();
    for (Hold hold : open) {
      Holder owner = hold.owner();
      HoldFindings notes = HoldFindings.ifAny(hold);
      WaitTimes waits = notes == null ? null : notes.holdIo.waitsIfAny();
      OpenWait wait = waits == null ? null : waits.open;
      if (owner != null && wait != null) {
        follow(wait, owner.thread(), now);
      }
      if (owner == null || owner.absence() != null) {
        continue;
      }
      if (wait != null
          || hold.isInDriver()
          || (notes != null && (notes.holdIo.callInProgress != null || notes.borrow != null))) {
        accountedFor.add(owner.thread());
      } else if (hold instanceof Transaction && !hold.isExempt()) {
        innermost.merge(
            owner.thread(),
            hold,
            (one, other) -> one.ageNanos(now) < other.ageNanos(now) ? one : other);
      }
    }
    innermost.keySet().removeAll(accountedFor);
    innermost.forEach(
        (thread, hold) -> sample(hold, thread, Math.min(gapNanos, hold.idleNanos(now))));
  }

  /** Books a hooked wait so far. Its end takes that back, and gives the real verdict. */
  private void follow(OpenWait wait, Thread thread, long now) {
    WaitTimes waits = wait.waits;
    long nanos = now - wait.startNanos;
    if (nanos < PATIENCE_NANOS) {
      return;
    }
    boolean isForIo = wait.isForIo;
    Snapshot stack =
        waits.provisional != null || isForIo
            ? null
            : wait.place != null ? wait.place.get() : stackOf(thread, waits.io.hold());
    waits.lock.lock();
    try {
      if (waits.open != wait) {
        return;
      }
      if (stack != null) {
        waits.provisional = accountOf(wait, stack);
      }
      if (waits.provisional != null) {
        long due = isForIo ? 0 : nanos;
        waits.provisional.accept(due - waits.provisionalNanos);
        waits.provisionalNanos = due;
        judge.settle(waits);
      }
    } finally {
      waits.lock.unlock();
    }
  }

  private LongConsumer accountOf(OpenWait wait, Snapshot stack) {
    IoCost ofCall = wait.waits.io.costOfCallAt(stack);
    if (ofCall != null) {
      return ofCall::add;
    }
    WaitTimes.Place place =
        neverReported.excusesWait(stack) ? null : judge.placeOf(wait.waits, stack, wait.kind);
    if (place == null) {
      return nanos -> {};
    }
    for (HoldIo task : wait.waits.io.notes.handedOffIo()) {
      TimedCall call = task.callInProgress;
      if (call != null && wait.kind.mayBeForAnAnswer()) {
        place.cause.hint("work that it handed off is still in I/O with " + call.target.shown());
      }
    }
    return nanos -> wait.waits.add(place, nanos);
  }

  private void sample(Hold hold, Thread thread, long nanos) {
    Thread.State state = thread.getState();
    if (!isWaiting(state) || nanos <= 0) {
      return;
    }
    WaitTimes waits = findings.of(hold).holdIo.waits();
    waits.lock.lock();
    try {
      // Either may have begun since it was asked for.
      if (waits.open != null || hold.isInDriver() || hold.hasEnded()) {
        return;
      }
      waits.sampledNanos += nanos;
      waits.unplacedSampledNanos += nanos;
      if (waits.totalNanos() + waits.unplacedSampledNanos <= options.get().waitNanos()
          || (waits.sampledNanos >= waits.nextLookNanos && !look(waits, thread, state))) {
        return;
      }
      if (waits.sampledAt != null) {
        waits.add(waits.sampledAt, waits.unplacedSampledNanos);
        judge.settle(waits);
      }
      waits.unplacedSampledNanos = 0;
    } finally {
      waits.lock.unlock();
    }
  }

  /** False if the thread has moved on, so that its stack shows something else. */
  private boolean look(WaitTimes waits, Thread thread, Thread.State state) {
    Snapshot stack = stackOf(thread, waits.io.hold());
    if (thread.getState() != state || waits.open != null) {
      latestStacks.remove(waits.io.hold().site());
      return false;
    }
    waits.nextLookNanos = 2 * waits.sampledNanos;
    boolean excused = neverReported.excusesWait(stack) || waits.io.costOfCallAt(stack) != null;
    WaitKind kind = state == Thread.State.BLOCKED ? WaitKind.LOCK : WaitKind.UNKNOWN;
    waits.sampledAt = excused ? null : judge.placeOf(waits, stack, kind);
    return true;
  }

  private static boolean isWaiting(Thread.State state) {
    return state == Thread.State.BLOCKED
        || state == Thread.State.WAITING
        || state == Thread.State.TIMED_WAITING;
  }

  private Snapshot stackOf(Thread thread, Hold hold) {
    Snapshot stack = tookStack ? latestStacks.get(hold.site()) : null;
    if (stack == null) {
      tookStack = true;
      stack = stacks.snapshot(thread.getStackTrace());
      if (latestStacks.size() >= MAX_REMEMBERED) {
        latestStacks.clear();
      }
      latestStacks.put(hold.site(), stack);
    }
    return stack;
  }
}
