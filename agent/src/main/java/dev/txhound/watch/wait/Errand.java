package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.watch.finding.Cause;
import dev.txhound.watch.verdict.HandedOff;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.IoCost;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run, on another thread, of a task that was handed off under a hold. */
public final class Errand extends Waiter implements HandedOff {
  final HandOffSite site;
  final Thread thread = Thread.currentThread();
  private final Notes notes;
  private final boolean hasOwnThread;

  /** The task, its executor, and its futures that are not complete yet. */
  private volatile Object[] results;

  /** What it has done or waited for up to now. A latch that it counted down earlier has less. */
  private final AtomicReference<Note> calls = new AtomicReference<>(Note.NONE);

  private volatile @Nullable HoldIo io;

  Errand(HandOffSite site, Object task, @Nullable Errand outer, Notes notes) {
    this.hasOwnThread = task instanceof Thread || (outer != null && outer.hasOwnThread);
    this.site = site;
    this.notes = notes;
    this.results = new Object[] {task};
  }

  /** Whether the hold has ended, so that nothing it does matters any more. */
  public boolean isOver() {
    return site.isOver();
  }

  public HandOffSite site() {
    return site;
  }

  /** Called on its own thread. From then on the hold knows that it runs. */
  @Override
  HoldIo io() {
    HoldIo own = io;
    if (own == null) {
      own = new HoldIo(site.of.findings, this);
      io = own;
      site.of.running().add(this);
    }
    return own;
  }

  @Override
  public @Nullable CallStack origin() {
    return site.stack();
  }

  @Override
  public long originKey() {
    return site.key;
  }

  @Override
  public IoCost defer(Cause cause, IoCost cost) {
    ErrandCall call = site.defer(cause, cost, hasOwnThread);
    comesAfter(call.note);
    return call.cost;
  }

  Note calls() {
    return requireNonNull(calls.get());
  }

  List<Object> results() {
    return Arrays.asList(results);
  }

  /** Names something that is complete when this work is. */
  public void produces(@Nullable Object result) {
    for (Object known : results) {
      if (result == null || known == result) {
        return;
      }
    }
    Object[] more = Arrays.copyOf(results, results.length + 1);
    more[results.length] = result;
    results = more;
    notes.leave(result, Notes.SIGNALLED, calls());
  }

  /** It is all that this thread runs. */
  public void beginsAs(Thread started, @Nullable Object executor) {
    produces(executor);
    comesAfter(notes.take(started, Notes.SUBMITTED));
  }

  /** It makes a task, which comes after all that it has done. */
  public void handsOn(Object task) {
    notes.leave(task, Notes.SUBMITTED, calls());
  }

  /**
   * It has waited for this, or has it as its input. A wait that times out finds it on the results.
   */
  void comesAfter(Note note) {
    if (note.calls.length > 0) {
      Note more = note.onlyCalls();
      if (calls.getAndAccumulate(more, Note::and) != calls()) {
        for (Object result : results) {
          notes.leave(result, Notes.SIGNALLED, calls());
        }
      }
    }
  }

  /** It completes a future or counts down a latch, which then has no part in what it does next. */
  void signals(Object signalled) {
    publishDelayed();
    Object[] all = results;
    for (int i = 0; i < all.length; i++) {
      if (all[i] == signalled) {
        Object[] fewer = Arrays.copyOfRange(all, 1, all.length);
        System.arraycopy(all, 0, fewer, 0, i);
        results = fewer;
        return;
      }
    }
  }

  /** Takes the work that it ran inside of. */
  public void finish(@Nullable Errand outer) {
    publishDelayed();
    end();
    if (io != null) {
      site.of.running().remove(this);
    }
    if (outer != null && outer.site.of == site.of) {
      outer.comesAfter(calls());
    }
  }

  void publishDelayed() {
    HoldIo own = io;
    if (own != null) {
      own.publishDelayed();
    }
  }
}
