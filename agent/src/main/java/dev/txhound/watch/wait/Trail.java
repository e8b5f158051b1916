package dev.txhound.watch.wait;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.IdleThreads;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.HoldIo;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread has behind it: the last thing that it has received or been handed, and who asked
 * for its present job. An answer lasts until the thread turns to something else: a task, a
 * selector, a timer, or a wait for anything but a lock.
 */
public final class Trail {
  /** Names the far side of something that was read. Null if that has no part in any wait. */
  @FunctionalInterface
  public interface Finder {
    @Nullable Target find(Object connection) throws IOException, ReflectiveOperationException;
  }

  // A receive only sets these. Most are never followed by a signal.
  private @Nullable Object connection;
  private @Nullable Finder finder;
  private long heardNanos;
  private @Nullable HoldIo heardUnder;

  private Note heard = Note.NONE;
  private Note handed = Note.NONE;
  private Note asked = Note.NONE;

  /** The task for which it was handed that, if it was for one. */
  private @Nullable Object task;

  /** Whether the thread asks as well as listens. */
  private boolean hasSent;

  private boolean hasDelivered;

  // These are identity hashes, or zero.
  private int jobsQueue;
  private int listensOn;
  private int localQueue;

  /** The outermost hooked wait that it is in. */
  @Nullable Wait wait;

  /** What it waits for while it runs other tasks. */
  List<Object> helps = List.of();

  /** Inside a queue, whose own signals hand nothing on. */
  boolean isInQueue;

  public boolean isEmpty() {
    return connection == null && heard == Note.NONE && handed == Note.NONE && asked == Note.NONE;
  }

  /** The same, but for who has asked. */
  public boolean hasNoIo() {
    return connection == null && !heard.hasIo() && !handed.hasIo();
  }

  /** False if it is inside one already. */
  public boolean enterQueue() {
    boolean enters = !isInQueue;
    isInQueue = true;
    return enters;
  }

  public void leaveQueue() {
    isInQueue = false;
  }

  public boolean isWaiting() {
    return wait != null;
  }

  void sent() {
    hasSent = true;
  }

  public boolean hasSent() {
    return hasSent;
  }

  /** Whether it has made a call of its own, where a client's thread reads the answers of others. */
  public boolean hasCalled() {
    return hasSent && listensOn == 0;
  }

  public void received(Object from, Finder itsFinder, @Nullable HoldIo under) {
    connection = from;
    finder = itsFinder;
    heardNanos = System.nanoTime();
    heardUnder = under;
    hasDelivered = false;
    heard = Note.NONE;
    localQueue = 0;
  }

  /** Whether its last read was of a connection that this JVM has accepted. */
  public boolean isFromClient() {
    try {
      Target from = connection == null ? null : requireNonNull(finder).find(connection);
      return from != null && from.isInbound();
    } catch (IOException | ReflectiveOperationException closedMeanwhile) {
      return false;
    }
  }

  /** What it hands to work that it lets go on. */
  public Note noteBy(WaitingWork work) throws ReflectiveOperationException {
    Object read = connection;
    if (read != null) {
      connection = null;
      heard = answerOver(read);
      heardUnder = null;
    }
    Errand errand = work.errand();
    Note note = heard.and(handed).and(askers(work));
    return errand == null || errand.isOver() ? note : note.and(errand.calls());
  }

  Note askers(WaitingWork work) {
    Errand errand = work.errand();
    return errand == null || errand.isOver() ? asked : asked.and(errand.site.of.asker.note);
  }

  private Note answerOver(Object read) throws ReflectiveOperationException {
    try {
      Target from = requireNonNull(finder).find(read);
      int thread = System.identityHashCode(Thread.currentThread());
      // A thread that only listens answers for each task that it has run, as an event loop does.
      int loop = hasCalled() ? thread : asLoop();
      return from == null || from.isInbound()
          ? Note.NONE
          : Note.of(
              new Answer(
                  from,
                  heardNanos,
                  heardUnder,
                  thread,
                  loop,
                  listensOn,
                  System.identityHashCode(read)));
    } catch (IOException closedMeanwhile) {
      return Note.NONE;
    }
  }

  static int asLoop() {
    return ~System.identityHashCode(Thread.currentThread());
  }

  /** Takes over what another thread had behind it. */
  void adopt(Note note, @Nullable Object ofTask) {
    if (note.hasIo()) {
      handed = handed.and(note);
    }
    asked = asked.and(note.onlyAskers());
    task = ofTask != null ? ofTask : task;
  }

  public boolean isRunning(Object candidate) {
    return task == candidate;
  }

  /** What began the task that the thread runs. */
  Note causeOfTask() {
    return task == null ? Note.NONE : handed;
  }

  void delivered() {
    hasDelivered = true;
  }

  /**
   * It takes from a queue. That is its next job, unless it does nothing but listen, and is looking
   * up whose answer this is.
   */
  public void takesFrom(@Nullable Object queue) {
    if (hasSent || hasDelivered) {
      forget();
    }
    pollsFrom(queue);
  }

  public void pollsFrom(@Nullable Object queue) {
    handed = Note.NONE;
    task = null;
    if (asked != Note.NONE && jobsQueue == System.identityHashCode(queue)) {
      asked = Note.NONE;
    }
  }

  void tookJob(Note note, @Nullable Object queue, Object item) {
    if (asked == Note.NONE) {
      jobsQueue = System.identityHashCode(queue);
    }
    adopt(note, item);
  }

  /** It takes whatever work this has for it, with no word of whose that is. */
  public void listensOn(@Nullable Object source) {
    listensOn = System.identityHashCode(source);
  }

  public void madeQueue(@Nullable Object queue) {
    localQueue = System.identityHashCode(queue);
  }

  /**
   * An event loop of any make keeps its timers in such a queue. Others only sort what they have
   * heard.
   */
  public void takesTheLeastOf(@Nullable Object queue) {
    if ((hasDelivered || listensOn != 0) && localQueue != System.identityHashCode(queue)) {
      forget();
    }
  }

  /** Its job goes on, and its next signal has nothing to do with what it has heard. */
  public void forget() {
    hasSent = false;
    task = null;
    if (!isEmpty()) {
      connection = null;
      heardUnder = null;
      heard = Note.NONE;
      handed = Note.NONE;
      asked = asked.concernsAHold() ? asked : Note.NONE;
    }
  }

  /** A wait for room in a queue is a part of handing on what it has heard. */
  public void blocks() {
    if (!isInQueue) {
      forget();
    }
  }

  /** Its job is over. */
  public void turnAway() {
    forget();
    if (asked != Note.NONE) {
      asked = Note.NONE;
    }
  }

  /** Between two tasks it is inside of nothing, even if the stack overflowed in an exit. */
  public void leaveAllCalls() {
    if (wait != null || isInQueue || !helps.isEmpty()) {
      wait = null;
      helps = List.of();
      isInQueue = false;
    }
  }

  /** Turns away for a while. Returns what to {@link #restore}, or null if that is nothing. */
  public @Nullable Trail setAside() {
    Trail kept = isEmpty() ? null : new Trail().copy(this);
    turnAway();
    return kept;
  }

  public void restore(@Nullable Trail kept) {
    if (kept == null) {
      turnAway();
    } else {
      copy(kept);
      // With nothing behind it, the thread may have been found idle meanwhile.
      IdleThreads.leave();
    }
  }

  private Trail copy(Trail other) {
    connection = other.connection;
    finder = other.finder;
    heardNanos = other.heardNanos;
    heardUnder = other.heardUnder;
    heard = other.heard;
    handed = other.handed;
    asked = other.asked;
    task = other.task;
    hasSent = other.hasSent;
    hasDelivered = other.hasDelivered;
    jobsQueue = other.jobsQueue;
    return this;
  }
}
