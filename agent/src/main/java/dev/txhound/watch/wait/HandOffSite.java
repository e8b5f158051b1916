package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.IoCost;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One place from which a hold hands off work. All the tasks from there share it. */
public final class HandOffSite {
  private static final int MAX_CAUSES_WITH_TARGETS = 100;

  @SuppressWarnings("rawtypes")
  private static final AtomicReferenceFieldUpdater<HandOffSite, @Nullable Map> CALLS =
      AtomicReferenceFieldUpdater.newUpdater(HandOffSite.class, Map.class, "calls");

  final HoldWaits of;
  final long key;

  /** The next older one of the same hold. */
  final @Nullable HandOffSite older;

  final boolean excuses;

  /** Null once the hold has ended, so that it keeps no class alive. */
  private @Nullable HandOffPlace place;

  /** The latest call of each cause. Null until there is one. */
  private volatile @Nullable Map<String, ErrandCall> calls;

  HandOffSite(HoldWaits of, HandOffPlace place, @Nullable HandOffSite older) {
    this.of = of;
    this.key = place.key;
    this.excuses = place.excuses;
    this.place = place;
    this.older = older;
  }

  public Hold hold() {
    return of.findings.hold;
  }

  public boolean isOver() {
    return hold().hasEnded();
  }

  @Nullable CallStack stack() {
    HandOffPlace known = place;
    return known == null ? null : known.stack;
  }

  /** Returns the call that stands for it. */
  ErrandCall defer(Cause cause, IoCost cost, boolean isOnOwnThread) {
    HandOffPlace from = Objects.requireNonNullElse(place, HandOffPlace.NOWHERE);
    from.workMakesCalls();
    ErrandCall made = new ErrandCall(of.asker, cause, from.site, cost, isOnOwnThread);
    if (calls == null) {
      CALLS.compareAndSet(this, null, new ConcurrentHashMap<String, ErrandCall>(2));
    }
    Map<String, ErrandCall> all = requireNonNull(calls);
    String key =
        all.size() < MAX_CAUSES_WITH_TARGETS || all.containsKey(cause.key())
            ? cause.key()
            : cause.methods;
    ErrandCall latest =
        all.merge(
            key,
            made,
            (earlier, later) -> {
              earlier.isReplaced = !earlier.isOpen();
              return earlier.isReplaced ? later : earlier;
            });
    if (latest != made) {
      latest.cost.add(cost.totalNanos());
    }
    return latest;
  }

  void holdEnded() {
    place = null;
    Map<String, ErrandCall> all = calls;
    if (all != null) {
      all.values().forEach(ErrandCall::holdEnded);
    }
  }
}
