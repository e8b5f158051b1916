package dev.txhound.watch.work;

import dev.txhound.support.Site;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.IoCost;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** I/O that handed-off work has done, and that is a finding once the hold waits for it. */
final class HandedOffIo {
  /** Past this many that nobody has waited for, the calls of one cause are no longer told apart. */
  private static final int MAX_APART = 1000;

  /** All such I/O of one cause, under one hold. It keeps the stack of the first alone. */
  static final class Group {
    private final Cause cause;
    private final Site handedOffAt;
    private final AtomicInteger unawaited = new AtomicInteger();

    /** Stands for those past the limit. */
    final HandedOffIo rest = new HandedOffIo(this, IoCost.charged());

    volatile boolean counted;

    Group(Cause cause, Site handedOffAt) {
      this.cause = cause;
      this.handedOffAt = handedOffAt;
    }

    HandedOffIo add(IoCost cost) {
      if (unawaited.get() >= MAX_APART) {
        rest.cost.add(cost.totalNanos());
        return rest;
      }
      unawaited.incrementAndGet();
      return new HandedOffIo(this, cost);
    }
  }

  final Group group;
  final IoCost cost;
  private final AtomicBoolean awaited = new AtomicBoolean();
  private volatile long countedNanos;

  private HandedOffIo(Group group, IoCost cost) {
    this.group = group;
    this.cost = cost;
  }

  /** The members of both that nobody has waited for. Neither set is changed. */
  static Set<HandedOffIo> unawaitedOf(Set<HandedOffIo> some, Set<HandedOffIo> more) {
    if (some.containsAll(more)) {
      return some;
    }
    if (some.isEmpty() && more.size() == 1 && !areAwaited(more)) {
      return more;
    }
    Set<HandedOffIo> both = new HashSet<>(some);
    both.addAll(more);
    both.removeIf(HandedOffIo::isAwaited);
    return Set.copyOf(both);
  }

  static boolean areAwaited(Set<HandedOffIo> all) {
    for (HandedOffIo io : all) {
      if (!io.isAwaited()) {
        return false;
      }
    }
    return true;
  }

  boolean isAwaited() {
    return awaited.get();
  }

  /** The inspector counts it while a long wait still lasts. */
  boolean wasCountedSince(long nanos) {
    return countedNanos != 0 && countedNanos - nanos >= 0;
  }

  boolean isRest() {
    return this == group.rest;
  }

  /** Makes it a finding. True the first time only. */
  boolean await(HoldFindings notes, Supplier<Site> awaitedAt) {
    if (!awaited.compareAndSet(false, true)) {
      return false;
    }
    group.unawaited.addAndGet(isRest() ? 0 : -1);
    if (!cost.isWithdrawn()) {
      if (notes.wouldDescribe(group.cause)) {
        group.cause.handOff(group.handedOffAt, awaitedAt.get());
      }
      cost.assignTo(notes.count(group.cause));
      group.counted = true;
      countedNanos = System.nanoTime();
    }
    return !cost.isWithdrawn();
  }
}
