package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.watch.verdict.OpenWait;
import dev.txhound.watch.verdict.TimedCall;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A wait under a hold, from its beginning to its end. */
public final class Wait {
  private static final int MAX_RESULTS = 64;

  final Waiter waiter;
  final Way way;
  final Thread thread = Thread.currentThread();
  final long startNanos;

  /** Those that its work has, as far as they have handed anything on. */
  final List<HoldWaits> holds;

  /** What may be a lock that the hold gives back, if it waits for such a thing. */
  final @Nullable Object shared;

  /** The objects whose notes it ends with. */
  private volatile List<Object> results;

  private final AtomicReference<Note> brought = new AtomicReference<>(Note.NONE);

  /** What its monitor had as it began. */
  Note stale = Note.NONE;

  boolean hasBlocked;

  /** Whether an unpark would find it. */
  boolean isParked;

  /** The call that it is taken to be for, and the timing of that. Null for any other wait. */
  @Nullable StartedCall presumed;

  @Nullable TimedCall timed;

  /** Null for as long as it is taken for a call. */
  volatile @Nullable OpenWait open;

  Wait(
      Waiter waiter,
      Way way,
      List<HoldWaits> holds,
      List<Object> results,
      @Nullable Object shared,
      long startNanos) {
    this.waiter = waiter;
    this.way = way;
    this.holds = holds;
    this.results = results;
    this.shared = shared;
    this.startNanos = startNanos;
  }

  List<Object> results() {
    return results;
  }

  /** For a wait inside it. */
  void isAlsoFor(Object result) {
    if (results.size() < MAX_RESULTS && results.stream().noneMatch(known -> known == result)) {
      List<Object> more = new ArrayList<>(results);
      more.add(result);
      results = more;
    }
  }

  void isBrought(Note note) {
    brought.accumulateAndGet(note, Note::and);
  }

  Note note(Notes notes) {
    Note note = requireNonNull(brought.get());
    for (Object result : results) {
      Note behind = notes.behind(result);
      note = behind == stale ? note : note.and(behind);
    }
    return note;
  }

  /** An item or a permit that was there already, from a thread that the hold has only started. */
  boolean tookWhatWasThere(Note note) {
    return shared != null
        && !hasBlocked
        && Stream.of(note.calls)
            .anyMatch(call -> call instanceof ErrandCall && ((ErrandCall) call).isOnOwnThread);
  }

  /**
   * A hold that has put something into the queue, or released the semaphore, only takes that back.
   */
  boolean hasAskedFor(Note note) {
    boolean asked = false;
    for (HoldWaits hold : concerned()) {
      if (shared != null && hold.hasReached(HoldWaits.asGivenTo(shared))) {
        return false;
      }
      asked |= hold.hasAskedFor(note);
    }
    return asked;
  }

  /** With the one for which it is an errand. */
  List<HoldWaits> concerned() {
    if (!(waiter instanceof Errand)) {
      return holds;
    }
    List<HoldWaits> all = new ArrayList<>(holds);
    all.add(((Errand) waiter).site.of);
    return all;
  }
}
