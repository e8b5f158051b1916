package dev.txhound.watch.work;

import dev.txhound.support.Site;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.IoCost;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Which of one hold's futures, latches, threads and executors depend on I/O. One that depends on
 * none is not remembered, so work that only computes takes no memory here.
 */
public final class WaitGraph {
  private static final int MAX_GROUPS_WITH_TARGETS = 100;
  private static final int MAX_RESULTS = 16_384;

  private final Map<String, HandedOffIo.Group> groups = new ConcurrentHashMap<>();
  private final WeakIdentityMap<Set<HandedOffIo>> byResult = new WeakIdentityMap<>();

  /** The causes of which some result was left out at the limit. */
  private final Set<HandedOffIo.Group> leftOut = ConcurrentHashMap.newKeySet();

  private volatile boolean waitedSinceLeavingOut;

  HandedOffIo defer(Cause cause, Site handedOffAt, IoCost cost) {
    String key = cause.identity() + " " + cause.entry();
    if (groups.size() >= MAX_GROUPS_WITH_TARGETS && !groups.containsKey(key)) {
      key = cause.methods;
    }
    return groups
        .computeIfAbsent(key, first -> new HandedOffIo.Group(cause, handedOffAt))
        .add(cost);
  }

  Set<HandedOffIo> of(@Nullable Object result) {
    return Objects.requireNonNullElse(byResult.get(result), Set.of());
  }

  void add(Object result, Set<HandedOffIo> io) {
    if (HandedOffIo.areAwaited(io)) {
      return;
    }
    if (byResult.size() >= MAX_RESULTS
        && byResult.get(result) == null
        && io.stream().allMatch(HandedOffIo::isRest)) {
      io.forEach(rest -> leftOut.add(rest.group));
    } else {
      byResult.merge(result, io, HandedOffIo::unawaitedOf);
    }
  }

  /** Waiting for the one is waiting for the other too, as for a stage and its source. */
  void link(Object dependent, @Nullable Object source) {
    add(dependent, of(source));
  }

  /** The hold waits for the result: what that depends on, which is then forgotten. */
  Set<HandedOffIo> take(@Nullable Object result) {
    if (!leftOut.isEmpty()) {
      waitedSinceLeavingOut = true;
    }
    Set<HandedOffIo> io = of(result);
    if (result != null && !io.isEmpty()) {
      byResult.remove(result, io);
    }
    return io;
  }

  /** The time of the awaited calls that are not told apart, and so belong to no one wait. */
  long restNanos() {
    long nanos = 0;
    for (HandedOffIo.Group group : groups.values()) {
      nanos += group.rest.isAwaited() ? group.rest.cost.totalNanos() : 0;
    }
    return nanos;
  }

  /** Whether the hold may have waited for a call that is no finding because of the limit. */
  boolean mayHaveMissed() {
    return waitedSinceLeavingOut && leftOut.stream().anyMatch(group -> !group.counted);
  }
}
