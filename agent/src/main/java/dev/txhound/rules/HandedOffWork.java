package dev.txhound.rules;

import dev.txhound.stack.CallStack;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run, on another thread, of a task that was handed off under a hold. */
public final class HandedOffWork {
  /** The hand-off itself. */
  static final class Ticket {
    final HoldNotes notes;
    final CallStack origin;

    Ticket(HoldNotes notes, CallStack origin) {
      this.notes = notes;
      this.origin = origin;
    }
  }

  final Ticket ticket;
  final Trail trail;
  private final WaitGraph graph;
  private final WeakReference<Object> task;

  /** The task and its futures that are not complete yet. They depend on all that it does. */
  private final List<WaitGraph.Node> results = new ArrayList<>();

  /** What it has done up to now. A latch that it counted down earlier depends on less. */
  private volatile WaitGraph.Node progress;

  HandedOffWork(Ticket ticket, WaitGraph graph, Object task) {
    this.task = new WeakReference<>(task);
    this.ticket = ticket;
    this.graph = graph;
    this.trail = new Trail(ticket.notes, this);
    this.progress = graph.newNode();
    ticket.notes.handedOff.add(trail);
    produces(task);
  }

  public boolean isOf(@Nullable Object candidate) {
    return task.get() == candidate;
  }

  boolean isLive() {
    return !ticket.notes.hold.hasEnded();
  }

  /** Names something that is complete when this work is. */
  public void produces(@Nullable Object result) {
    if (result != null) {
      WaitGraph.Node node = graph.nodeOf(result);
      results.add(node);
      node.dependOn(progress);
    }
  }

  /** It waits for something, or takes that as its input. */
  public void dependsOn(@Nullable Object source) {
    if (source != null && isLive() && !graph.isFull()) {
      progress.dependOn(graph.nodeOf(source));
    }
  }

  /** It completes a future or counts down a latch. */
  public void signals(Object signalled) {
    if (!isLive() || graph.isFull()) {
      return;
    }
    trail.publishLookup();
    WaitGraph.Node node = graph.nodeOf(signalled);
    node.dependOn(progress);
    results.remove(node);
    WaitGraph.Node rest = graph.newNode();
    rest.dependOn(progress);
    results.forEach(result -> result.dependOn(rest));
    progress = rest;
  }

  /**
   * Ends the run.
   *
   * @param outer the work that this ran inside of
   */
  public void finish(@Nullable HandedOffWork outer) {
    trail.publishLookup();
    ticket.notes.handedOff.remove(trail);
    if (outer != null && outer.graph == graph) {
      outer.progress.dependOn(progress);
    }
  }

  void defer(Cause cause, Account account) {
    progress.whenAwaited(
        wait -> {
          if (!account.withdrawn) {
            account.assignTo(ticket.notes.count(cause.handOff(ticket.origin.site(), wait.site)));
            wait.accounts.add(account);
          }
        });
  }
}
