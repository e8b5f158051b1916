package dev.txhound.watch.work;

import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.track.Lease;
import dev.txhound.watch.track.Transaction;
import dev.txhound.watch.verdict.HoldFindings;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.Judge;
import org.jspecify.annotations.Nullable;

/**
 * One run of a request, a task, a coroutine or a thread. It carries its holds, its request and its
 * test.
 */
public class Work extends Holder {
  /** Null unless the hold of the work that handed it off, or handed off what encloses it, lasts. */
  @Nullable HandedOffRun handedOff;

  /** Null also once it has handed itself off again, since this run is then not its last. */
  @Nullable Object task;

  /** It is a request, though no integration of a server has described that. */
  public boolean servesUnknownRequest;

  /** It has completed its task's future, and only goes on to start the stages that follow. */
  public boolean hasDelivered;

  private final @Nullable Work enclosing;

  public Work(@Nullable Work enclosing) {
    super(enclosing);
    this.enclosing = enclosing;
    this.handedOff = enclosing == null ? null : enclosing.handedOff;
  }

  public @Nullable Work enclosing() {
    return enclosing;
  }

  public @Nullable HandedOffRun handedOff() {
    return handedOff;
  }

  public boolean runs(Object candidate) {
    return task == candidate;
  }

  /** Its own, or that of the work which handed it off. */
  public boolean isUnderHold() {
    return handedOff != null || current() != null;
  }

  /** Whether it is a thread's own and has nothing on, so that a task can stand in its place. */
  public boolean isBlank() {
    return enclosing == null
        && task == null
        && handedOff == null
        && requestPart == null
        && test == null
        && isIdle();
  }

  @Override
  public boolean isIdle() {
    return (handedOff == null || handedOff.isOver())
        && super.isIdle()
        && (enclosing == null || enclosing.isIdle());
  }

  /** Where its I/O would count: a transaction before a lease, its own before another's. */
  public @Nullable HoldIo io(Judge judge) {
    Hold own = current();
    HandedOffRun run = handedOff;
    if (run != null
        && !run.isOver()
        && (own == null || (own instanceof Lease && run.site.hold() instanceof Transaction))) {
      return run.io();
    }
    return own == null ? null : judge.ioOf(own);
  }

  /** It signals or hands back something shared, for which it may have waited. */
  public void givesBack(Object shared) {
    Hold own = current();
    HoldFindings notes = own == null ? null : HoldFindings.ifAny(own);
    if (notes != null) {
      notes.holdIo.signals(shared);
    }
    HoldIo ofRun = handedOff == null ? null : handedOff.ioIfAny();
    if (ofRun != null) {
      ofRun.signals(shared);
    }
  }
}
