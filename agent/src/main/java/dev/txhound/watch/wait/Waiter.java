package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.watch.verdict.HoldIo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Work that waits under one hold: the holder, or a task that it has handed off. */
abstract class Waiter {
  private static final int MAX_STARTED = 64;

  /** The latest first. Replaced as a whole, by the work itself. */
  private volatile List<StartedCall> started = List.of();

  volatile @Nullable Wait open;

  private final AtomicReference<@Nullable WaitTimes> times = new AtomicReference<>();

  /** Where its I/O counts. */
  abstract HoldIo io();

  /** It has started a call. Returns the one that stands for all of that cause. */
  final StartedCall start(StartedCall call) {
    List<StartedCall> all = new ArrayList<>(started);
    StartedCall same = call;
    for (StartedCall earlier : all) {
      if (earlier.cost == call.cost
          && earlier.target.sequenceKey().equals(call.target.sequenceKey())) {
        same = earlier;
      }
    }
    all.remove(same);
    all.add(0, same);
    if (all.size() > MAX_STARTED) {
      all.remove(MAX_STARTED).forget();
    }
    started = all;
    return same;
  }

  final @Nullable StartedCall latestStarted(Predicate<StartedCall> test) {
    List<StartedCall> all = started;
    for (int i = 0; i < all.size(); i++) {
      if (test.test(all.get(i))) {
        return all.get(i);
      }
    }
    return null;
  }

  final WaitTimes times() {
    WaitTimes known = times.get();
    return known != null
        ? known
        : requireNonNull(
            times.updateAndGet(first -> first != null ? first : new WaitTimes(io().notes)));
  }

  /** So that it keeps no class or object of the host's alive. */
  final void end() {
    started.forEach(StartedCall::forget);
    if (times.get() != null) {
      times.set(null);
    }
  }
}
