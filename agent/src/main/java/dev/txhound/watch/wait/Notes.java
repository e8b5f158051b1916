package dev.txhound.watch.wait;

import dev.txhound.support.NoteField;
import dev.txhound.watch.track.Hold;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The note of each object. The JDK's futures have theirs in a field. Any other is in a weak table
 * for as long as a hold may ask for it.
 */
public final class Notes {
  // The ways in which an object carries a note. For an item, the way is its queue.

  /** For whoever waits for its result. */
  static final int SIGNALLED = 0;

  /** For the thread that runs it. */
  static final int SUBMITTED = 1;

  /** For a thread that waits on it for work. */
  static final int WOKEN = 2;

  private static final long ON_ITS_WAY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /**
   * About 2% of the heap. Twice as many where holds have asked, and any number for their own calls.
   */
  private final long limit = Math.min(1 << 18, Runtime.getRuntime().maxMemory() >> 12);

  private static final class Key extends WeakReference<Object> {
    final int way;
    private final int hash;

    Key(Object object, int way) {
      super(object);
      this.way = way;
      this.hash = System.identityHashCode(object) + way;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object object = get();
      return other == this
          || (object != null
              && other instanceof Key
              && way == ((Key) other).way
              && object == ((Key) other).get());
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final ConcurrentHashMap<Key, Note> table = new ConcurrentHashMap<>();
  private volatile long refusedNanos = System.nanoTime();

  static int wayOf(@Nullable Object queue) {
    return System.identityHashCode(queue) | Integer.MIN_VALUE;
  }

  /** False as long as no look could find anything. */
  public boolean mayHaveAny() {
    return NoteField.wasWritten() || hasTable();
  }

  boolean hasTable() {
    return !table.isEmpty();
  }

  /** What is behind a result. */
  public Note behind(@Nullable Object result) {
    return on(result, SIGNALLED);
  }

  Note on(@Nullable Object object, int way) {
    Object note =
        object == null
            ? null
            : way == SIGNALLED && NoteField.isIn(object)
                ? NoteField.get(object)
                : table.isEmpty() ? null : table.get(new Key(object, way));
    return note == null ? Note.NONE : (Note) note;
  }

  /** For what only one can have. */
  Note take(Object object, int way) {
    Note note = table.isEmpty() ? null : table.remove(new Key(object, way));
    return note == null ? Note.NONE : note;
  }

  /** Adds to what it has. */
  void leave(@Nullable Object object, int way, Note note) {
    if (object == null || note.isEmpty()) {
      return;
    }
    if (way == SIGNALLED && NoteField.isIn(object)) {
      for (Note before = behind(object);
          !NoteField.replace(object, before == Note.NONE ? null : before, before.and(note)); ) {
        before = behind(object);
      }
    } else if (hasRoomFor(note)) {
      table.merge(new Key(object, way), note, Note::and);
    }
  }

  /** The same for a monitor or a condition, whose waiters can then tell that it is new. */
  void renew(Object object, Note note) {
    leave(object, SIGNALLED, note);
    table.computeIfPresent(new Key(object, SIGNALLED), (key, known) -> known.copy());
  }

  private boolean hasRoomFor(Note note) {
    boolean has =
        note.calls.length > 0 || table.size() < (note.askers.length > 0 ? 2 * limit : limit);
    if (!has) {
      refusedNanos = System.nanoTime();
    }
    return has;
  }

  /** Whether this result may lack a note from the time of this hold. */
  boolean mayHaveLostOne(Object result, Hold hold) {
    return hold.ageNanos(refusedNanos) > 0 && !NoteField.isIn(result);
  }

  /**
   * One thread calls this, many times a second. An answer is kept while a hold that is older may
   * yet wait for it. Short of room, that must also have asked for it.
   */
  public void sweep(Supplier<List<Hold>> openHolds) {
    if (table.isEmpty()) {
      return;
    }
    long now = System.nanoTime();
    List<Hold> open = openHolds.get();
    boolean isShortOfRoom = table.size() > limit / 2;
    for (Map.Entry<Key, Note> entry : table.entrySet()) {
      Note note = entry.getValue();
      if (entry.getKey().get() == null
          || !(note.concernsAHold() || mayBeAwaited(note, open, now, isShortOfRoom))) {
        table.remove(entry.getKey(), note);
      }
    }
  }

  private static boolean mayBeAwaited(
      Note note, List<Hold> open, long listedNanos, boolean onlyIfAsked) {
    Answer answer = note.answer;
    // It may be on its way to a waiter, or to a hold that is newer than the list.
    if (answer == null || listedNanos - answer.heardNanos < ON_ITS_WAY_NANOS) {
      return answer != null;
    }
    for (Hold hold : open) {
      HoldWaits waits = HoldWaits.ifAny(hold);
      if (hold.ageNanos(answer.heardNanos) > 0
          && (!onlyIfAsked || (waits != null && waits.hasAskedFor(note)))) {
        return true;
      }
    }
    return false;
  }
}
