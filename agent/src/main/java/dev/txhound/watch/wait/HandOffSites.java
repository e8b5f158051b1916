package dev.txhound.watch.wait;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.analysis.stack.Frame;
import dev.txhound.analysis.stack.Stacks;
import dev.txhound.support.KeyedTable;
import dev.txhound.support.config.CurrentOptions;
import dev.txhound.support.sample.Walks;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Transaction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the place from which a hold is handing off work. Past the budget that is sampled, until
 * work from there has made a call whose verdict must be exact.
 */
public final class HandOffSites {
  /** This many of a hold's first hand-offs are told apart by their number. */
  private static final int NUMBERED = 32;

  private static final int MAX_PLACES = 10_000;

  private final CurrentOptions options;
  private final Stacks stacks;
  private final Waits waits;
  private final Walks<HandOffPlace> walks;
  private final Map<Long, AtomicBoolean> called = new ConcurrentHashMap<>();

  public HandOffSites(CurrentOptions options, Stacks stacks, Waits waits) {
    this.options = options;
    this.stacks = stacks;
    this.waits = waits;
    this.walks = stacks.walks();
  }

  /**
   * For a task. Null under no hold.
   *
   * @param kind a hash of the code that it will run
   * @param earlier from where the same task was handed off before
   * @param handsNothingOff recognises the frames of a submit that is no hand-off
   */
  public @Nullable HandOffSite of(
      WaitingWork work,
      int kind,
      @Nullable HandOffSite earlier,
      boolean runsOnce,
      Predicate<Frame> handsNothingOff) {
    Hold hold = work.current();
    // A stage is submitted by whoever completes its source, and still belongs to its maker.
    if (earlier != null
        && !earlier.isOver()
        && (earlier.hold() == hold
            ? runsOnce || !earlier.excuses
            : runsOnce && !work.has(earlier.hold()))) {
      return earlier;
    }
    if (hold == null) {
      Errand errand = work.errand();
      return errand == null || errand.isOver() ? null : errand.site;
    }
    HoldWaits of = waits.of(hold);
    HandOffSite guessed = guess(of, kind);
    if (guessed != null) {
      return guessed;
    }
    hold.settleSite();
    HandOffPlace place = walks.find(keyOf(of, kind), any -> true, () -> walk(handsNothingOff));
    return place.stack == null ? null : of.handsOffAt(place);
  }

  /** For a new task in a transaction. Null where that takes a walk. */
  public @Nullable HandOffSite guess(WaitingWork work, int kind) {
    Transaction transaction = work.errand() == null ? work.latestTransaction() : null;
    HoldWaits of = HoldWaits.ifAny(transaction);
    return of == null ? null : guess(of, kind);
  }

  private @Nullable HandOffSite guess(HoldWaits of, int kind) {
    Hold hold = of.findings.hold;
    HandOffPlace place = hold.awaitsSite() ? null : walks.guess(keyOf(of, kind));
    return place == null
            || place.excuses
            || (place.hasCalled() && options.get().needsExactSites(hold instanceof Transaction))
        ? null
        : of.handsOffAt(place);
  }

  private long keyOf(HoldWaits of, int kind) {
    long step = ((long) Math.min(of.handOffs(), NUMBERED) << 32) + kind;
    return KeyedTable.mix(of.findings.hold.kind() + options.get().hashCode(), step);
  }

  private HandOffPlace walk(Predicate<Frame> handsNothingOff) {
    CallStack stack = stacks.capture(handsNothingOff);
    return stack == null
        ? HandOffPlace.NOWHERE
        : HandOffPlace.of(stack, options.get().allowed(), this::hasCalled);
  }

  private AtomicBoolean hasCalled(Long place) {
    return called.size() < MAX_PLACES
        ? called.computeIfAbsent(place, first -> new AtomicBoolean())
        : called.getOrDefault(place, new AtomicBoolean(true));
  }
}
