package dev.txhound.rules;

import dev.txhound.stack.Site;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** I/O that handed-off work has done, and that is a finding once the hold waits for it. */
final class DeferredIo {
  /** Past this many that nobody has waited for, the calls of one cause are no longer told apart. */
  private static final int MAX_APART = 1000;

  /** All such I/O of one cause, under one hold. It keeps the stack of the first alone. */
  static final class Group {
    private final Cause cause;
    private final Site handedOffAt;
    private final AtomicInteger unawaited = new AtomicInteger();

    /** Stands for those past the limit. */
    final DeferredIo rest = new DeferredIo(this, Account.charged());

    volatile boolean counted;

    Group(Cause cause, Site handedOffAt) {
      this.cause = cause;
      this.handedOffAt = handedOffAt;
    }

    DeferredIo add(Account account) {
      if (unawaited.get() >= MAX_APART) {
        rest.account.add(account.totalNanos());
        return rest;
      }
      unawaited.incrementAndGet();
      return new DeferredIo(this, account);
    }
  }

  final Group group;
  final Account account;
  private final AtomicBoolean awaited = new AtomicBoolean();

  private DeferredIo(Group group, Account account) {
    this.group = group;
    this.account = account;
  }

  /** The members of both that nobody has waited for. Neither set is changed. */
  static Set<DeferredIo> unawaitedOf(Set<DeferredIo> some, Set<DeferredIo> more) {
    if (some.containsAll(more)) {
      return some;
    }
    Set<DeferredIo> both = new HashSet<>(some);
    both.addAll(more);
    both.removeIf(DeferredIo::isAwaited);
    return Set.copyOf(both);
  }

  boolean isAwaited() {
    return awaited.get();
  }

  boolean isRest() {
    return this == group.rest;
  }

  /** Makes it a finding. True the first time only. */
  boolean await(HoldNotes notes, Supplier<Site> awaitedAt) {
    if (!awaited.compareAndSet(false, true)) {
      return false;
    }
    group.unawaited.addAndGet(isRest() ? 0 : -1);
    if (!account.withdrawn) {
      account.assignTo(notes.count(group.cause.handOff(group.handedOffAt, awaitedAt.get())));
      group.counted = true;
    }
    return !account.withdrawn;
  }
}
