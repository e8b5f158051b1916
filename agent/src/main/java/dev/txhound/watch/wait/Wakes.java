package dev.txhound.watch.wait;

import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.verdict.Judge;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a thread's note on whatever it lets go on, and gives that to the thread which takes it up.
 */
public final class Wakes {
  private final Notes notes;
  private final Waits waits;
  private final Judge judge;

  public Wakes(Notes notes, Waits waits, Judge judge) {
    this.notes = notes;
    this.waits = waits;
    this.judge = judge;
  }

  /** It releases those who wait for this, and whoever does later. */
  public void signal(Trail trail, WaitingWork work, Object signalled)
      throws ReflectiveOperationException {
    Errand errand = work.errand();
    if (errand != null) {
      errand.signals(signalled);
    }
    Note note = trail.noteBy(work);
    if (note.hasIo()) {
      notes.leave(signalled, Notes.SIGNALLED, note);
      trail.delivered();
    }
    if (!(signalled instanceof Future)) {
      notes.leave(signalled, Notes.WOKEN, askThrough(signalled, work, note).onlyAskers());
    }
  }

  /** It wakes those who are waiting on a monitor or a condition right now. */
  public void notify(Trail trail, WaitingWork work, Object notified)
      throws ReflectiveOperationException {
    if (trail.isInQueue || (trail.wait != null && trail.wait.way == Way.ITEM)) {
      return;
    }
    Note note = trail.noteBy(work);
    if (note.hasIo()) {
      notes.renew(notified, note);
      trail.delivered();
    }
    notes.leave(notified, Notes.WOKEN, note.and(waits.askBy(work)).onlyAskers());
  }

  /** It puts an item into a queue. */
  public void put(Trail trail, WaitingWork work, Object queue, Object item, boolean isHandedOff)
      throws ReflectiveOperationException {
    Errand errand = work.errand();
    if (errand != null) {
      errand.publishDelayed();
    }
    Note note = trail.noteBy(work);
    if (passesOn(trail, work, note, isHandedOff)) {
      notes.leave(item, Notes.wayOf(queue), askThrough(queue, work, note));
    }
  }

  /** It gives a task to whoever will run it. */
  public void submit(Trail trail, WaitingWork work, Object task, boolean isHandedOff)
      throws ReflectiveOperationException {
    Note note = trail.noteBy(work);
    if (passesOn(trail, work, note, isHandedOff)) {
      notes.leave(task, Notes.SUBMITTED, note.and(waits.askBy(work)));
    }
  }

  /**
   * A holder's task needs no note to be known as its own, and what the holder has heard has had its
   * verdict.
   */
  private static boolean passesOn(Trail trail, WaitingWork work, Note note, boolean isHandedOff) {
    if (note.hasIo()) {
      trail.delivered();
    }
    return !isHandedOff || (note.hasIo() && (note.isChained || !work.holdsAny()));
  }

  /** It unparks a thread, which may have been waiting for work. */
  public void unpark(Trail trail, WaitingWork work, Thread parked, BooleanSupplier isForWork)
      throws ReflectiveOperationException {
    Note note = trail.noteBy(work);
    if (note.hasIo()) {
      waits.unparked(parked, note);
      trail.delivered();
    }
    if (!trail.isInQueue
        && (note.askers.length > 0 || work.current() != null)
        && isForWork.getAsBoolean()) {
      askThrough(parked, work, note);
    }
  }

  /** It wakes the thread that {@link Trail#listensOn} this. */
  public void wake(Trail trail, WaitingWork work, Object source)
      throws ReflectiveOperationException {
    askThrough(source, work, trail.noteBy(work));
  }

  private Note askThrough(Object channel, WaitingWork work, Note note) {
    Note own = waits.askBy(work);
    reach(own, HoldWaits.asGivenTo(channel));
    reach(note.and(own), System.identityHashCode(channel));
    return note.and(own);
  }

  /** It sends over a connection, whose answers those who asked for its job may then wait for. */
  public void sends(Trail trail, WaitingWork work, @Nullable Object connection) {
    trail.sent();
    reach(trail.askers(work), System.identityHashCode(connection));
  }

  private static void reach(Note note, int hash) {
    for (Asker asker : note.askers) {
      HoldWaits hold = asker.hold;
      if (hold != null) {
        hold.reaches(hash);
      }
    }
  }

  /** Whether the thread that returns from waiting for this has anything to take up. */
  public boolean hasResult(@Nullable Object awaited) {
    return notes.behind(awaited).hasIo() || (!(awaited instanceof Future) && hasWork(awaited));
  }

  public void tookResult(Trail trail, WaitingWork work, Object awaited) {
    trail.adopt(awaitedBy(work, notes.behind(awaited)), null);
    if (!(awaited instanceof Future)) {
      wasWoken(trail, awaited);
    }
  }

  /** The same for what may be a lock, which hands on no answer. */
  public boolean hasWork(@Nullable Object awaited) {
    return notes.on(awaited, Notes.WOKEN) != Note.NONE;
  }

  public void wasWoken(Trail trail, Object awaited) {
    trail.adopt(notes.on(awaited, Notes.WOKEN), null);
  }

  public boolean hasItem(@Nullable Object queue, @Nullable Object item) {
    return item != null && notes.hasTable() && notes.on(item, Notes.wayOf(queue)) != Note.NONE;
  }

  public void tookItem(Trail trail, WaitingWork work, @Nullable Object queue, Object item) {
    Note note = notes.take(item, Notes.wayOf(queue));
    if (trail.wait != null) {
      trail.wait.isBrought(note);
    }
    // A callback goes on with the client's work, and any other item is a reply.
    trail.tookJob(
        item instanceof Runnable && !work.isUnderHold() ? note : awaitedBy(work, note),
        queue,
        item);
  }

  private Note awaitedBy(WaitingWork work, Note note) {
    HoldIo waiter = note.answer != null && work.isUnderHold() ? work.io(judge) : null;
    return note.takenUpAs(
        note.answer == null
            ? null
            : note.answer.awaitedUnder(waiter, System.identityHashCode(Thread.currentThread())));
  }

  /** Whether the thread that runs this task has anything to take up. */
  public boolean hasTask(@Nullable Object task) {
    return notes.on(task, Notes.SUBMITTED) != Note.NONE;
  }

  /** Gives the thread what began this task, and what its inputs have behind them. */
  public void beginTask(Trail trail, WaitingWork work, Object task, List<@Nullable Object> inputs) {
    Note cause = notes.take(task, Notes.SUBMITTED);
    reach(cause, Trail.asLoop());
    for (Object input : inputs) {
      cause = cause.and(notes.behind(input).chained());
    }
    if (!cause.isEmpty()) {
      trail.adopt(cause, task);
    }
    Errand errand = work.errand();
    if (errand != null) {
      errand.comesAfter(trail.causeOfTask());
    }
  }

  /** A callback on a future that is complete runs at once, and has that one's note behind it. */
  public void callBack(Trail trail, @Nullable Object source) {
    trail.adopt(notes.behind(source), null);
  }

  /** The thread runs the next step of a chain of futures, with what it had behind it. */
  public void continueChain(Trail trail, Note note, @Nullable Object step) {
    trail.adopt(note.chained(), step);
  }

  /** The thread, with this behind it, gives a signal that has no value. */
  public void signalBare(Trail trail, Note note) {
    Answer answer = note.answer;
    trail.adopt(
        answer == null ? note : note.takenUpAs(new Answer(answer, answer.reachedBy, true)), null);
  }

  /** The one future is complete when the other is. */
  public void link(@Nullable Object dependent, @Nullable Object source) {
    notes.leave(dependent, Notes.SIGNALLED, notes.behind(source));
  }
}
