package dev.txhound.watch.work;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.HandedOff;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.IoCost;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run, on another thread, of a task that was handed off under a hold. */
public final class HandedOffRun implements HandedOff {
  final HandOffSite site;
  final Thread thread = Thread.currentThread();
  private final Object task;

  /** The task, its executor, and its futures that are not complete yet. */
  final List<Object> results = new CopyOnWriteArrayList<>();

  /** What it has done or waited for up to now. A latch that it counted down earlier has less. */
  private final AtomicReference<Set<HandedOffIo>> done = new AtomicReference<>(Set.of());

  private volatile @Nullable HoldIo holdIo;

  HandedOffRun(HandOffSite site, Object task) {
    this.site = site;
    this.task = task;
    results.add(task);
  }

  /** Whether the hold has ended, so that nothing it does matters any more. */
  public boolean isOver() {
    return site.isOver();
  }

  /** Called on its own thread. From then on the hold knows that it runs. */
  HoldIo io() {
    HoldIo own = holdIo;
    if (own == null) {
      own = new HoldIo(site.findings, this);
      holdIo = own;
      Waits waits = site.all.waits();
      if (waits != null) {
        waits.running.put(key(), this);
      }
    }
    return own;
  }

  @Override
  public @Nullable CallStack origin() {
    HandOffPlace place = site.place;
    return place == null ? null : place.stack;
  }

  @Override
  public long originKey() {
    return site.key;
  }

  private @Nullable WaitGraph graph() {
    Waits waits = site.waits();
    return waits == null ? null : waits.graph;
  }

  /** What a wait for it is given. Any other task may be running on several threads. */
  private Object key() {
    return task instanceof Future || task instanceof Thread ? task : this;
  }

  Set<HandedOffIo> done() {
    return requireNonNull(done.get());
  }

  /** Names something that is complete when this work is. */
  public void produces(@Nullable Object result) {
    if (result != null && !runs(result)) {
      results.add(result);
      passOn(result);
    }
  }

  /** It has waited for something, or takes that as its input. */
  public void dependsOn(@Nullable Object source) {
    WaitGraph graph = graph();
    if (graph != null) {
      add(graph.of(source));
    }
  }

  /** It completes a future or counts down a latch. */
  public void signals(Object signalled) {
    publishDelayed();
    passOn(signalled);
    results.removeIf(result -> result == signalled);
  }

  /**
   * Ends the run.
   *
   * @param outer the work that this ran inside of
   */
  void finish(@Nullable HandedOffRun outer) {
    publishDelayed();
    Waits waits = site.waits();
    if (holdIo != null && waits != null) {
      waits.running.remove(key());
    }
    if (outer != null && outer.site.findings == site.findings) {
      outer.add(done());
    }
  }

  void publishDelayed() {
    HoldIo own = holdIo;
    if (own != null) {
      own.publishDelayed();
    }
  }

  @Override
  public IoCost defer(Cause cause, IoCost cost) {
    WaitGraph graph = graph();
    if (graph == null) {
      return cost;
    }
    HandedOffIo deferred = graph.defer(cause, site.site, cost);
    add(Set.of(deferred));
    return deferred.cost;
  }

  void add(Set<HandedOffIo> more) {
    if (!done().containsAll(more)) {
      done.accumulateAndGet(more, HandedOffIo::unawaitedOf);
      results.forEach(this::passOn);
    }
  }

  void passOn(Object result) {
    WaitGraph graph = graph();
    if (graph != null && !done().isEmpty()) {
      graph.add(result, done());
    }
  }

  /** Whether this is its own task, or a result of that. */
  public boolean runs(Object candidate) {
    for (Object result : results) {
      if (result == candidate) {
        return true;
      }
    }
    return false;
  }

  @Nullable HoldIo ioIfAny() {
    return holdIo;
  }
}
