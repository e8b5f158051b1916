package dev.txhound.work;

import dev.txhound.stack.Site;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Holder;
import dev.txhound.verdict.HoldFindings;
import dev.txhound.verdict.HoldIo;
import dev.txhound.verdict.IoCost;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The waits that are under way, of one hold's thread and of the work that it has handed off. */
public final class Waits {
  /** One of them. */
  public final class Wait {
    private final Holder holder;
    private final Collection<?> awaited;

    /** Null for a wait of the holder itself. */
    private final @Nullable HandedOffRun work;

    private final long startNanos = System.nanoTime();
    private final long restNanosBefore = dependencies.restNanos();
    private final Queue<IoCost> costs = new ConcurrentLinkedQueue<>();

    private Wait(Holder holder, Collection<?> awaited, @Nullable HandedOffRun work) {
      this.holder = holder;
      this.awaited = awaited;
      this.work = work;
    }

    /**
     * Called on the thread that waited.
     *
     * @param failed whether it threw, in which case the work may still be running
     * @param timesIo false if its time is booked as that of a client's call
     */
    public void end(boolean failed, boolean timesIo) {
      try {
        for (Object one : awaited) {
          HoldIo running = notes.handedOff.get(one);
          if (running != null) {
            running.publishLookup();
          }
        }
        if (failed) {
          followRunningWork();
        }
        settle(() -> stacks.opener().site);
      } finally {
        open.remove(this);
      }
      if (work == null && timesIo) {
        long ioNanos = dependencies.restNanos() - restNanosBefore;
        for (IoCost cost : costs) {
          ioNanos += cost.totalNanos();
        }
        holder.spentInIo(Math.min(System.nanoTime() - startNanos, ioNanos));
      }
    }

    private void settle(Supplier<Site> awaitedAt) {
      for (Object one : awaited) {
        if (work != null) {
          work.dependsOn(one);
          continue;
        }
        for (HandedOffIo io : dependencies.take(one)) {
          if (io.await(notes, awaitedAt)) {
            costs.add(io.cost);
          }
        }
      }
    }
  }

  public final WaitGraph dependencies = new WaitGraph();
  private final HoldFindings notes;
  private final Stacks stacks;
  private final Function<Object, Set<Object>> dependentsOf;
  private final Set<Wait> open = ConcurrentHashMap.newKeySet();

  Waits(HoldFindings notes, Stacks stacks, Function<Object, Set<Object>> dependentsOf) {
    this.notes = notes;
    this.stacks = stacks;
    this.dependentsOf = dependentsOf;
  }

  Wait begin(Holder holder, Collection<?> awaited, @Nullable HandedOffRun work) {
    Wait wait = new Wait(holder, awaited, work);
    open.add(wait);
    return wait;
  }

  /** What the overseer does, since a wait for a hung call never ends. */
  public void catchUp() {
    for (HoldIo holdIo : notes.handedOff.values()) {
      // No hook sees a thread end.
      if (holdIo.work != null && !holdIo.work.thread.isAlive()) {
        holdIo.work.finish(null);
      }
    }
    followRunningWork();
    for (Wait wait : open) {
      wait.settle(() -> stacks.snapshot(wait.holder.thread().getStackTrace()).site());
    }
  }

  /** I/O passes to a stage as that runs. This finds the awaited stages that have yet to. */
  private void followRunningWork() {
    Set<Object> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
    for (HoldIo holdIo : notes.handedOff.values()) {
      HandedOffRun work = holdIo.work;
      if (work == null || work.io().stream().allMatch(HandedOffIo::isAwaited)) {
        continue;
      }
      if (awaited.isEmpty()) {
        open.forEach(wait -> awaited.addAll(wait.awaited));
      }
      if (awaited.isEmpty()) {
        return;
      }
      for (Object result : work.results) {
        dependentsOf.apply(result).stream()
            .filter(awaited::contains)
            .forEach(dependent -> dependencies.add(dependent, work.io()));
      }
    }
  }
}
