package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.support.Site;
import dev.txhound.watch.verdict.TimedCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A wait under a hold, from its beginning to its verdict. */
public final class Wait {
  private static final int MAX_RESULTS = 64;

  final Waiter waiter;
  final Way way;
  final Thread thread = Thread.currentThread();
  final long startNanos;
  private final long spentBeforeNanos;

  /** Those that its work has, as far as they have handed anything on. */
  final List<HoldWaits> holds = new ArrayList<>(2);

  /** The objects whose notes it ends with. */
  volatile List<Object> results = List.of();

  private final AtomicReference<Note> brought = new AtomicReference<>(Note.NONE);

  /** Null where the stack of its thread shows that. */
  @Nullable Supplier<CallStack> place;

  /** What may be a lock that the hold gives back, if it waits for such a thing. */
  @Nullable Object shared;

  /** What its monitor had as it began. */
  Note stale = Note.NONE;

  boolean hasBlocked;

  /** The call that it is taken to be for, and the timing of that. Null for any other wait. */
  @Nullable StartedCall presumed;

  @Nullable TimedCall timed;

  /** Whether I/O that is booked elsewhere is known to be behind it. */
  volatile boolean isForIo;

  /** Takes its time so far while it lasts, and is null before anybody has looked. */
  @Nullable LongConsumer provisional;

  long provisionalNanos;

  Wait(WaitingWork work, Waiter waiter, Way way, long startNanos) {
    this.waiter = waiter;
    this.way = way;
    this.startNanos = startNanos;
    this.spentBeforeNanos = waiter.io().hold().spentNanos();
    work.forEachHold(hold -> Optional.ofNullable(HoldWaits.ifAny(hold)).ifPresent(holds::add));
  }

  /** Without the time that was booked as I/O or as the database's meanwhile. */
  long unbookedNanos() {
    long spent = waiter instanceof Errand ? 0 : waiter.io().hold().spentNanos() - spentBeforeNanos;
    return Math.max(0, System.nanoTime() - startNanos - Math.max(0, spent));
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
    Object lock = shared;
    return concerned().stream()
            .noneMatch(hold -> lock != null && hold.hasReached(HoldWaits.asGivenTo(lock)))
        && concerned().stream().anyMatch(hold -> hold.hasAskedFor(note));
  }

  /** With the one for which it is an errand. */
  List<HoldWaits> concerned() {
    List<HoldWaits> all = new ArrayList<>(holds);
    if (waiter instanceof Errand) {
      all.add(((Errand) waiter).site.of);
    }
    return all;
  }

  /**
   * Makes findings of the calls that its holds have handed off. Returns one that explains the wait,
   * or null.
   */
  @Nullable ErrandCall awaitCalls(Note note, Supplier<Site> awaitedAt) {
    ErrandCall explanation = null;
    for (Call call : note.calls) {
      HoldWaits hold = call.of.hold;
      if (call instanceof ErrandCall && hold != null) {
        if (holds.contains(hold)) {
          ((ErrandCall) call).await(hold.findings, awaitedAt);
        }
        explanation = hold.findings.hold == waiter.io().hold() ? (ErrandCall) call : explanation;
      }
    }
    return explanation;
  }
}
