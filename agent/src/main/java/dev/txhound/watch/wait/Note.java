package dev.txhound.watch.wait;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is behind an object or a thread. It never changes, so all that depend on one source share
 * its note. It may last as long as a future does, and so leads to no hold that has ended.
 */
public final class Note {
  public static final Note NONE = new Note(null, new Call[0], new Asker[0], false);

  /** What a note can have several of. */
  interface Part {
    /** Whether no verdict can come of it any more. */
    boolean isSpent();
  }

  /** The latest that any thread on the way has received. */
  final @Nullable Answer answer;

  /** One for each cause, however often that was repeated. */
  final Call[] calls;

  /** The holds that set this work going. */
  final Asker[] askers;

  /** Whether it has come along a chain of futures, with no thread that went on by itself since. */
  final boolean isChained;

  private Note(@Nullable Answer answer, Call[] calls, Asker[] askers, boolean isChained) {
    this.answer = answer;
    this.calls = calls;
    this.askers = askers;
    this.isChained = isChained;
  }

  static Note of(Answer answer) {
    return new Note(answer, NONE.calls, NONE.askers, false);
  }

  static Note of(Call call) {
    return new Note(null, new Call[] {call}, NONE.askers, false);
  }

  static Note of(Asker asker) {
    return new Note(null, NONE.calls, new Asker[] {asker}, false);
  }

  public boolean isEmpty() {
    return !hasIo() && askers.length == 0;
  }

  public boolean hasIo() {
    return answer != null || calls.length > 0;
  }

  /** Whether a hold that still lasts has set it going, or made one of its calls. */
  boolean concernsAHold() {
    return isAnyLeft(calls) || isAnyLeft(askers);
  }

  boolean has(Part part) {
    return contains(part instanceof Call ? calls : askers, part);
  }

  /** One of the two, unless each has something that the other lacks. */
  Note and(Note other) {
    if (other == this || other == NONE || this == NONE) {
      return this == NONE ? other : this;
    }
    Answer later =
        answer == null || (other.answer != null && other.answer.isNewerThan(answer))
            ? other.answer
            : answer;
    Note both =
        with(
            later,
            union(calls, other.calls),
            union(askers, other.askers),
            isChained || other.isChained);
    return both == this ? this : other.with(both.answer, both.calls, both.askers, both.isChained);
  }

  Note onlyAskers() {
    return with(null, NONE.calls, askers, false);
  }

  Note onlyCalls() {
    return with(null, calls, NONE.askers, false);
  }

  Note chained() {
    return with(answer, calls, askers, true);
  }

  /** For a thread that goes on by itself with it. */
  Note takenUpAs(@Nullable Answer its) {
    return with(its, calls, askers, false);
  }

  /** Tells a waiter that somebody has signalled, though with nothing new behind that. */
  Note copy() {
    return new Note(answer, calls, askers, isChained);
  }

  private Note with(
      @Nullable Answer newAnswer, Call[] newCalls, Asker[] newAskers, boolean chained) {
    if (newAnswer == answer && newCalls == calls && newAskers == askers && chained == isChained) {
      return this;
    }
    return newAnswer == null && newCalls.length == 0 && newAskers.length == 0
        ? NONE
        : new Note(newAnswer, newCalls, newAskers, chained);
  }

  private static <P extends Part> P[] union(P[] some, P[] more) {
    if (covers(some, more)) {
      return some;
    } else if (covers(more, some)) {
      return more;
    }
    List<P> both = new ArrayList<>(Arrays.asList(some));
    for (P part : more) {
      if (!contains(some, part)) {
        both.add(part);
      }
    }
    both.removeIf(Part::isSpent);
    return both.toArray(Arrays.copyOf(some, 0));
  }

  private static boolean covers(Part[] some, Part[] more) {
    for (int i = 0; some != more && i < more.length; i++) {
      if (!contains(some, more[i])) {
        return false;
      }
    }
    return true;
  }

  private static boolean contains(Part[] parts, Part wanted) {
    for (Part part : parts) {
      if (part == wanted) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAnyLeft(Part[] parts) {
    for (Part part : parts) {
      if (!part.isSpent()) {
        return true;
      }
    }
    return false;
  }
}
