package dev.txhound.watch.work;

import static java.util.stream.Collectors.toList;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.log.Problems;
import dev.txhound.support.Site;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.OpenWait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The I/O of what one hold has handed off, and the waits for that which are under way. */
public final class Waits {
  /** One of them. */
  public final class Wait {
    private final Holder holder;
    private final Collection<?> awaited;

    /** Null for a wait of the holder itself. */
    private final @Nullable HandedOffRun work;

    private long startNanos = System.nanoTime();
    private final long restNanosBefore = graph.restNanos();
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
          HandedOffRun run = running.get(one);
          if (run != null) {
            run.publishDelayed();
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
        long ioNanos = graph.restNanos() - restNanosBefore;
        for (IoCost cost : costs) {
          ioNanos += cost.totalNanos();
        }
        holder.spentInIo(Math.min(System.nanoTime() - startNanos, ioNanos));
      }
    }

    /** The cost of the last I/O that it was for, if that counts for this hold. */
    public @Nullable IoCost costFor(Hold hold) {
      IoCost last = null;
      for (IoCost cost : notes.hold == hold ? costs : List.<IoCost>of()) {
        last = cost;
      }
      return last;
    }

    private void settle(Supplier<Site> awaitedAt) {
      for (Object one : awaited) {
        if (work != null) {
          work.dependsOn(one);
          continue;
        }
        for (HandedOffIo io : graph.take(one)) {
          if (io.await(notes, awaitedAt)) {
            costs.add(io.cost);
          }
        }
      }
    }
  }

  public final WaitGraph graph = new WaitGraph();

  /** The tasks that are running and have done I/O, by what a wait for each is given. */
  final WeakIdentityMap<HandedOffRun> running = new WeakIdentityMap<>();

  private final HoldFindings notes;
  private final Problems problems;
  private final Stacks stacks;
  private final Function<Object, Set<Object>> dependentsOf;
  private final Queue<Wait> open = new ConcurrentLinkedQueue<>();

  Waits(
      HoldFindings notes,
      Stacks stacks,
      Problems problems,
      Function<Object, Set<Object>> dependentsOf) {
    this.problems = problems;
    this.notes = notes;
    this.stacks = stacks;
    this.dependentsOf = dependentsOf;
  }

  /** Whether work that its holds have handed off may have done I/O. */
  public static boolean mayKnowAny(Work work) {
    return work.handedOff != null || work.hasHold(Waits::knowsAnyOf);
  }

  private static boolean knowsAnyOf(Hold hold) {
    HoldHandOffs handOffs = HoldHandOffs.of(hold);
    return handOffs != null && handOffs.waitsIfAny() != null;
  }

  /**
   * The work waits, even if for what has already finished: once for each of its holds that has
   * handed something off, and once for the hold that handed it off.
   */
  public static List<Wait> begin(Work work, Collection<?> awaited) {
    List<Wait> begun = new ArrayList<>(0);
    forEachOf(work, (waits, onBehalf) -> begun.add(waits.begin(work, awaited, onBehalf)));
    return begun;
  }

  /** The same, for a wait of which only the end has shown what it was for. */
  public static List<Wait> begin(Work work, Collection<?> awaited, long startNanos) {
    List<Wait> begun = begin(work, awaited);
    begun.forEach(wait -> wait.startNanos = startNanos);
    return begun;
  }

  /** See {@link WaitGraph#link}. */
  public static void link(Work work, @Nullable Object dependent, @Nullable Object source) {
    if (dependent != null && mayKnowAny(work)) {
      forEachOf(work, (waits, onBehalf) -> waits.graph.link(dependent, source));
    }
  }

  private static void forEachOf(Work work, BiConsumer<Waits, @Nullable HandedOffRun> action) {
    Waits ofOrigin = work.handedOff == null ? null : work.handedOff.site.all.waits();
    if (ofOrigin != null) {
      action.accept(ofOrigin, work.handedOff);
    }
    work.forEachHold(
        hold -> {
          HoldHandOffs handOffs = HoldHandOffs.of(hold);
          Waits waits = handOffs == null ? null : handOffs.waits();
          if (waits != null) {
            action.accept(waits, null);
          }
        });
  }

  /**
   * A wait was ended by work that had done this I/O. Returns the cost of some that is a finding by
   * that.
   *
   * @param run null for a wait of the holder itself
   */
  @Nullable IoCost awaited(
      Set<HandedOffIo> done, OpenWait wait, Holder holder, @Nullable HandedOffRun run) {
    if (run != null) {
      run.add(done);
      return null;
    }
    IoCost last = null;
    long ioNanos = 0;
    for (HandedOffIo io : done) {
      if (io.await(notes, () -> wait.site(stacks)) || io.wasCountedSince(wait.startNanos())) {
        last = io.cost;
        ioNanos += io.cost.totalNanos();
      }
    }
    holder.spentInIo(Math.min(wait.unbookedNanos(System.nanoTime()), ioNanos));
    return last;
  }

  private Wait begin(Holder holder, Collection<?> awaited, @Nullable HandedOffRun work) {
    Wait wait = new Wait(holder, awaited, work);
    open.add(wait);
    return wait;
  }

  Collection<HoldIo> running() {
    return running.values().isEmpty()
        ? List.of()
        : running.values().stream().map(HandedOffRun::io).collect(toList());
  }

  void holdEnded() {

    if (graph.mayHaveMissed()) {
      problems.boundReached(
          "the transaction of "
              + notes.hold.site()
              + " handed off more calls than are followed, and may have waited for one");
    }
  }

  void catchUp() {
    for (HandedOffRun run : running.values()) {
      // No hook sees a thread end.
      if (!run.thread.isAlive()) {
        run.finish(null);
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
    for (HandedOffRun work : running.values()) {
      if (HandedOffIo.areAwaited(work.done())) {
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
            .forEach(dependent -> graph.add(dependent, work.done()));
      }
    }
  }
}
