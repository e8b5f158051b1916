package dev.txhound.watch.wait;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.Site;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.NeverReported;
import dev.txhound.watch.verdict.TimedCall;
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
  private static final Set<Thread.State> WAITING =
      Set.of(Thread.State.BLOCKED, Thread.State.WAITING, Thread.State.TIMED_WAITING);

  private final CurrentOptions options;
  private final Stacks stacks;
  private final NeverReported neverReported;
  private final Waits waits;
  private final WaitJudge judge;

  /**
   * By opener. Taking a stack can stop the JVM, so a round takes one, and the rest make do with
   * these.
   */
  private final Map<Site, CallStack> latestStacks = new HashMap<>();

  private boolean tookStack;
  private long sampledNanos = System.nanoTime();

  public WaitSampler(
      CurrentOptions options,
      Stacks stacks,
      NeverReported neverReported,
      Waits waits,
      WaitJudge judge) {
    this.options = options;
    this.stacks = stacks;
    this.neverReported = neverReported;
    this.waits = waits;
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
      HoldWaits waiter = HoldWaits.ifAny(hold);
      Wait wait = waiter == null ? null : waiter.open;
      if (owner != null
          && wait != null
          && wait.timed == null
          && now - wait.startNanos >= PATIENCE_NANOS) {
        follow(wait, owner.thread(), now - wait.startNanos);
      }
      if (owner == null || owner.absence() != null) {
        continue;
      }
      if (wait != null || hold.isInDriver() || (notes != null && notes.isCalling())) {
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
  private void follow(Wait wait, Thread thread, long nanos) {
    long due = wait.isForIo ? 0 : nanos;
    CallStack stack =
        wait.provisional != null || due == 0
            ? null
            : wait.place != null ? wait.place.get() : stackOf(thread, wait.waiter.io().hold());
    wait.waiter
        .times()
        .change(
            options.get().waitNanos(),
            times -> {
              if (wait.waiter.open == wait) {
                wait.provisional = stack != null ? accountOf(wait, stack) : wait.provisional;
                if (wait.provisional != null) {
                  wait.provisional.accept(due - wait.provisionalNanos);
                  wait.provisionalNanos = due;
                }
              }
            });
  }

  private LongConsumer accountOf(Wait wait, CallStack stack) {
    IoCost ofCall = wait.waiter.io().costOfCallAt(stack);
    WaitTimes.Place place =
        ofCall != null || neverReported.excusesWait(stack)
            ? null
            : judge.placeOf(wait.waiter, stack, wait.way);
    if (place == null) {
      return ofCall != null ? ofCall::add : nanos -> {};
    }
    for (HoldIo task : wait.waiter.io().notes.handedOffIo()) {
      TimedCall call = task.callInProgress();
      if (call != null && wait.way != Way.SLEEP && wait.way != Way.LOCK && wait.way != Way.PERMIT) {
        place.cause.hint("work that it handed off is still in I/O with " + call.target().shown());
      }
    }
    return nanos -> place.nanos += nanos;
  }

  private void sample(Hold hold, Thread thread, long nanos) {
    Thread.State state = thread.getState();
    if (WAITING.contains(state) && nanos > 0) {
      HoldWaits waiter = waits.of(hold);
      waiter
          .times()
          .change(
              options.get().waitNanos(),
              times -> {
                // Either may have begun since it was asked for.
                if (waiter.open == null && !hold.isInDriver() && !hold.hasEnded()) {
                  times.sampledNanos += nanos;
                  times.unplacedSampledNanos += nanos;
                  place(waiter, thread, state);
                }
              });
    }
  }

  private void place(HoldWaits waiter, Thread thread, Thread.State state) {
    WaitTimes times = waiter.times();
    HoldIo io = waiter.io();
    if (times.totalNanos() + times.unplacedSampledNanos <= options.get().waitNanos()) {
      return;
    }
    if (times.sampledNanos >= times.nextLookNanos) {
      CallStack stack = stackOf(thread, io.hold());
      if (thread.getState() != state || waiter.open != null) {
        // It has moved on, so its stack shows something else.
        latestStacks.remove(io.hold().site());
        return;
      }
      times.nextLookNanos = 2 * times.sampledNanos;
      boolean excused = neverReported.excusesWait(stack) || io.costOfCallAt(stack) != null;
      Way way = state == Thread.State.BLOCKED ? Way.LOCK : Way.BARE_PARK;
      times.sampledAt = excused ? null : judge.placeOf(waiter, stack, way);
    }
    if (times.sampledAt != null) {
      times.sampledAt.nanos += times.unplacedSampledNanos;
    }
    times.unplacedSampledNanos = 0;
  }

  private CallStack stackOf(Thread thread, Hold hold) {
    CallStack stack = tookStack ? latestStacks.get(hold.site()) : null;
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
