package dev.txhound.rules;

import static java.util.Objects.requireNonNull;

import dev.txhound.stack.CallStack;
import dev.txhound.stack.Stacks;
import dev.txhound.track.Hold;
import dev.txhound.track.WeakIdentityMap;
import dev.txhound.track.Worker;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Follows work from the thread that holds a connection to the threads that do it, and back. */
public final class HandOffs {
  private final Stacks stacks;
  private final Findings findings;
  private final WeakIdentityMap<WeakReference<HandedOffWork.Ticket>> tickets =
      new WeakIdentityMap<>();

  /** While this is zero, no task that starts to run is even looked up. */
  private final AtomicInteger holdsWithHandOffs = new AtomicInteger();

  public HandOffs(Stacks stacks, Findings findings) {
    this.stacks = stacks;
    this.findings = findings;
  }

  /** The thread makes or submits a task. */
  public void handOff(Worker worker, @Nullable HandedOffWork work, Object task) {
    Hold hold = worker.current();
    if (hold == null) {
      if (work != null && work.isLive()) {
        tickets.put(task, new WeakReference<>(work.ticket));
      }
      return;
    }
    HandedOffWork.Ticket earlier = ticketOf(task);
    WaitGraph graph = graphOf(hold);
    if ((earlier == null || earlier.notes.hold != hold) && (graph == null || !graph.isFull())) {
      issue(hold, task, stacks.capture(ThreadStarts::wakesVirtualThread));
    }
  }

  /** The thread starts another. One that a library starts is a pool's thread or an event loop. */
  public void startThread(Worker worker, @Nullable HandedOffWork work, Thread started) {
    Hold hold = worker.current();
    if ((hold == null && (work == null || !work.isLive())) || ticketOf(started) != null) {
      return;
    }
    CallStack stack = stacks.capture();
    if (!ThreadStarts.isForOneTask(stack)) {
      return;
    }
    if (hold != null) {
      issue(hold, started, stack);
    } else if (work != null) {
      tickets.put(started, new WeakReference<>(work.ticket));
    }
  }

  private void issue(Hold hold, Object task, @Nullable CallStack origin) {
    if (origin == null) {
      return;
    }
    HoldNotes notes = HoldNotes.of(hold, findings);
    if (notes.graph.get() == null && notes.graph.compareAndSet(null, new WaitGraph())) {
      holdsWithHandOffs.incrementAndGet();
    }
    WaitGraph graph = notes.graph.get();
    if (graph != null && !graph.isFull()) {
      HandedOffWork.Ticket ticket = new HandedOffWork.Ticket(notes, origin);
      graph.keep(ticket);
      tickets.put(task, new WeakReference<>(ticket));
    }
  }

  private HandedOffWork.@Nullable Ticket ticketOf(@Nullable Object task) {
    WeakReference<HandedOffWork.Ticket> ticket = tickets.get(task);
    return ticket == null ? null : ticket.get();
  }

  /** Null unless the task was handed off under a hold that still lasts. */
  public @Nullable HandedOffWork start(@Nullable Object task) {
    HandedOffWork.Ticket ticket = holdsWithHandOffs.get() == 0 ? null : ticketOf(task);
    WaitGraph graph = ticket == null ? null : ticket.notes.graph.get();
    if (ticket == null || graph == null || graph.isFull()) {
      return null;
    }
    return new HandedOffWork(ticket, graph, requireNonNull(task));
  }

  /** Waiting for the one is waiting for the other too, as for a stage and its source. */
  public void link(
      Worker worker,
      @Nullable HandedOffWork work,
      @Nullable Object dependent,
      @Nullable Object source) {
    WaitGraph graph = graphOf(worker.current());
    if (graph == null && work != null) {
      graph = work.ticket.notes.graph.get();
    }
    if (graph != null && !graph.isFull() && dependent != null && source != null) {
      graph.nodeOf(dependent).dependOn(graph.nodeOf(source));
    }
  }

  /**
   * The thread waits for something, even if that has already finished.
   *
   * @return what to run when the wait is over, if anything was handed off
   */
  public @Nullable Runnable await(
      Worker worker, @Nullable HandedOffWork work, @Nullable Object awaited) {
    if (work != null) {
      work.dependsOn(awaited);
    }
    WaitGraph graph = graphOf(worker.current());
    if (graph == null || awaited == null) {
      return null;
    }
    WaitGraph.Wait wait = new WaitGraph.Wait(stacks.opener().site);
    graph.nodeOf(awaited).await(wait);
    long start = System.nanoTime();
    return () ->
        worker.spentInIo(
            Math.min(
                System.nanoTime() - start,
                wait.accounts.stream().mapToLong(Account::totalNanos).sum()));
  }

  private static @Nullable WaitGraph graphOf(@Nullable Hold hold) {
    HoldNotes notes = hold == null ? null : HoldNotes.ifAny(hold);
    return notes == null ? null : notes.graph.get();
  }

  void holdEnded(HoldNotes notes) {
    if (notes.graph.getAndSet(null) != null) {
      holdsWithHandOffs.decrementAndGet();
    }
  }
}
