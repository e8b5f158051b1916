package dev.txhound.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.finding.Cause;
import dev.txhound.verdict.HoldIo;
import dev.txhound.verdict.IoCost;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run, on another thread, of a task that was handed off under a hold. */
public final class HandedOffRun {
  public final HandOffSite handOff;
  final Thread thread = Thread.currentThread();
  private final Object task;

  /** The task, its executor, and its futures that are not complete yet. */
  final List<Object> results = new CopyOnWriteArrayList<>();

  /** What it has done or waited for up to now. A latch that it counted down earlier has less. */
  private final AtomicReference<Set<HandedOffIo>> io = new AtomicReference<>(Set.of());

  private volatile @Nullable HoldIo holdIo;

  HandedOffRun(HandOffSite handOff, Object task) {
    this.handOff = handOff;
    this.task = task;
    results.add(task);
  }

  /** Whether the hold has ended, so that nothing it does matters any more. */
  public boolean isOver() {
    return handOff.isOver();
  }

  /** Called on its own thread. From then on the hold knows that it runs. */
  public HoldIo holdIo() {
    HoldIo own = holdIo;
    if (own == null) {
      own = new HoldIo(handOff.notes, this);
      holdIo = own;
      handOff.notes.handedOff.put(key(), own);
    }
    return own;
  }

  /** What a wait for it is given. Any other task may be running on several threads. */
  private Object key() {
    return task instanceof Future || task instanceof Thread ? task : this;
  }

  Set<HandedOffIo> io() {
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
    WaitGraph dependencies = handOff.notes.dependencies();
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
  public void finish(@Nullable HandedOffRun outer) {
    publishLookup();
    if (holdIo != null) {
      handOff.notes.handedOff.remove(key());
    }
    if (outer != null && outer.handOff.notes == handOff.notes) {
      outer.add(io());
    }
  }

  private void publishLookup() {
    HoldIo own = holdIo;
    if (own != null) {
      own.publishLookup();
    }
  }

  /** Returns the account to book its time in. */
  public IoCost defer(Cause cause, IoCost cost) {
    WaitGraph dependencies = handOff.notes.dependencies();
    if (dependencies == null) {
      return cost;
    }
    HandedOffIo deferred = dependencies.defer(cause, handOff.site, cost);
    add(Set.of(deferred));
    return deferred.cost;
  }

  private void add(Set<HandedOffIo> more) {
    if (!io().containsAll(more)) {
      io.accumulateAndGet(more, HandedOffIo::unawaitedOf);
      results.forEach(this::passOn);
    }
  }

  private void passOn(Object result) {
    WaitGraph dependencies = handOff.notes.dependencies();
    if (dependencies != null && !io().isEmpty()) {
      dependencies.add(result, io());
    }
  }
}
