package dev.txhound.rules;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run, on another thread, of a task that was handed off under a hold. */
public final class HandedOffWork {
  final HandOff handOff;
  final Thread thread = Thread.currentThread();
  private final Object task;

  /** The task, its executor, and its futures that are not complete yet. */
  final List<Object> results = new CopyOnWriteArrayList<>();

  /** What it has done or waited for up to now. A latch that it counted down earlier has less. */
  private final AtomicReference<Set<DeferredIo>> io = new AtomicReference<>(Set.of());

  private volatile @Nullable Trail trail;

  HandedOffWork(HandOff handOff, Object task) {
    this.handOff = handOff;
    this.task = task;
    results.add(task);
  }

  /** Whether the hold has ended, so that nothing it does matters any more. */
  public boolean isOver() {
    return handOff.isOver();
  }

  /** Called on its own thread. From then on the hold knows that it runs. */
  Trail trail() {
    Trail own = trail;
    if (own == null) {
      own = new Trail(handOff.notes, this);
      trail = own;
      handOff.notes.handedOff.put(key(), own);
    }
    return own;
  }

  /** What a wait for it is given. Any other task may be running on several threads. */
  private Object key() {
    return task instanceof Future || task instanceof Thread ? task : this;
  }

  Set<DeferredIo> io() {
    return requireNonNull(io.get());
  }

  /** Names something that is complete when this work is. */
  public void produces(@Nullable Object result) {
    if (result != null && results.stream().noneMatch(known -> known == result)) {
      results.add(result);
      passOn(result);
    }
  }

  /** It has waited for something, or takes that as its input. */
  public void dependsOn(@Nullable Object source) {
    Dependencies dependencies = handOff.notes.dependencies();
    if (dependencies != null) {
      add(dependencies.of(source));
    }
  }

  /** It completes a future or counts down a latch. */
  public void signals(Object signalled) {
    publishLookup();
    passOn(signalled);
    results.removeIf(result -> result == signalled);
  }

  /**
   * Ends the run.
   *
   * @param outer the work that this ran inside of
   */
  public void finish(@Nullable HandedOffWork outer) {
    publishLookup();
    if (trail != null) {
      handOff.notes.handedOff.remove(key());
    }
    if (outer != null && outer.handOff.notes == handOff.notes) {
      outer.add(io());
    }
  }

  private void publishLookup() {
    Trail own = trail;
    if (own != null) {
      own.publishLookup();
    }
  }

  /** Returns the account to book its time in. */
  Account defer(Cause cause, Account account) {
    Dependencies dependencies = handOff.notes.dependencies();
    if (dependencies == null) {
      return account;
    }
    DeferredIo deferred = dependencies.defer(cause, handOff.site, account);
    add(Set.of(deferred));
    return deferred.account;
  }

  private void add(Set<DeferredIo> more) {
    if (!io().containsAll(more)) {
      io.accumulateAndGet(more, DeferredIo::unawaitedOf);
      results.forEach(this::passOn);
    }
  }

  private void passOn(Object result) {
    Dependencies dependencies = handOff.notes.dependencies();
    if (dependencies != null && !io().isEmpty()) {
      dependencies.add(result, io());
    }
  }
}
