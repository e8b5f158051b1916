package dev.txhound.instrument.probe;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.IdleThreads;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.Answer;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.work.WakeUp;
import dev.txhound.watch.work.Work;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The last thing that one thread has received, or been handed by a thread that had. It lasts until
 * the thread turns to something else: a task, a selector, a timer, or a wait for anything but a
 * lock.
 */
public final class Hearing {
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

  private @Nullable Answer answer;
  private @Nullable WakeUp cause;

  /** The task that the cause is that of, if it is. */
  private @Nullable Object task;

  /** Whether the thread asks as well as listens. */
  private boolean hasSent;

  private boolean hasDelivered;

  Hearing() {}

  public boolean isEmpty() {
    return connection == null && answer == null && cause == null;
  }

  public void received(Object from, Finder itsFinder, @Nullable HoldIo under) {
    connection = from;
    finder = itsFinder;
    heardNanos = System.nanoTime();
    heardUnder = under;
    hasDelivered = false;
    answer = null;
  }

  /** Whether its last read was of a connection that this JVM has accepted. */
  boolean isFromClient() {
    try {
      Target from = connection == null ? null : requireNonNull(finder).find(connection);
      return from != null && from.isInbound();
    } catch (IOException | ReflectiveOperationException closedMeanwhile) {
      return false;
    }
  }

  public void sent() {
    hasSent = true;
  }

  public boolean hasSent() {
    return hasSent;
  }

  /** Takes over what another thread had behind it, unless it was handed something newer. */
  public void adopt(WakeUp wakeUp, @Nullable Object ofTask) {
    cause = WakeUp.later(wakeUp, cause);
    task = ofTask != null ? ofTask : task;
  }

  public boolean isCauseOf(Object candidate) {
    return task == candidate;
  }

  /** What began the task that the thread runs. */
  public @Nullable WakeUp causeOfTask() {
    return task == null ? null : cause;
  }

  /** What the thread hands to work that it wakes. */
  public @Nullable WakeUp wakeUpBy(Work work) throws ReflectiveOperationException {
    Object read = connection;
    if (read != null) {
      connection = null;
      try {
        Target from = requireNonNull(finder).find(read);
        answer = from == null || from.isInbound() ? null : new Answer(from, heardNanos, heardUnder);
      } catch (IOException closedMeanwhile) {
        answer = null;
      }
      heardUnder = null;
    }
    return WakeUp.of(work, answer, cause);
  }

  /** It has signalled something with its answer. */
  public void delivered() {
    hasDelivered = true;
  }

  /**
   * The thread takes an item from a queue. That is its next job, unless it does nothing but listen,
   * and is looking up whose answer this is.
   */
  public void tookItem() {
    if (hasSent || hasDelivered) {
      forget();
    } else {
      forgetCause();
    }
  }

  public void forgetCause() {
    cause = null;
    task = null;
  }

  public void forget() {
    hasSent = false;
    if (!isEmpty()) {
      connection = null;
      heardUnder = null;
      answer = null;
      forgetCause();
    }
  }

  /** Forgets all until the exit is left. Null if there is nothing to forget. */
  public Hook.@Nullable Exit setAside() {
    if (isEmpty()) {
      return null;
    }
    Hearing kept = new Hearing();
    kept.copy(this);
    forget();
    return (result, failure) -> {
      copy(kept);
      // With nothing behind it, the thread may have been found idle meanwhile.
      IdleThreads.leave();
    };
  }

  private void copy(Hearing other) {
    connection = other.connection;
    finder = other.finder;
    heardNanos = other.heardNanos;
    heardUnder = other.heardUnder;
    answer = other.answer;
    cause = other.cause;
    task = other.task;
    hasSent = other.hasSent;
    hasDelivered = other.hasDelivered;
  }
}
