package dev.txhound.instrument.probe.jdbc.connection;

import dev.txhound.support.YoungObjects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The latest statements of one connection, and the one that runs. Most are closed within a few
 * others, and never need the map that all connections share. See {@link YoungObjects}.
 */
final class RecentStatements {
  private static final int KEPT = 8;
  private static final AtomicReferenceFieldUpdater<RecentStatements, @Nullable RunningStatement>
      RUNNING =
          AtomicReferenceFieldUpdater.newUpdater(
              RecentStatements.class, RunningStatement.class, "running");

  volatile @Nullable RunningStatement running;

  private final @Nullable StatementNote[] notes;
  private int newest;
  private int runs;

  RecentStatements() {
    this(new StatementNote[KEPT], 0);
  }

  private RecentStatements(@Nullable StatementNote[] notes, int newest) {
    this.notes = notes;
    this.newest = newest;
  }

  /** Itself or its copy, for a statement that is about to run. */
  RecentStatements forNextRun() {
    return ++runs < YoungObjects.WRITES_PER_COPY
        ? this
        : new RecentStatements(notes.clone(), newest);
  }

  void setRunningUnfenced(@Nullable RunningStatement execution) {
    RUNNING.lazySet(this, execution);
  }

  @Nullable StatementNote noteOf(Object statement) {
    for (int age = 0; age < KEPT; age++) {
      StatementNote note = notes[(newest - age) & (KEPT - 1)];
      if (note != null && note.get() == statement) {
        return note;
      }
    }
    return null;
  }

  /** Returns the note that had to make room. */
  @Nullable StatementNote remember(StatementNote note) {
    int slot = (newest + 1) & (KEPT - 1);
    StatementNote displaced = notes[slot];
    notes[slot] = note;
    newest = slot;
    return displaced;
  }
}
