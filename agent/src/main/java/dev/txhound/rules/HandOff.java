package dev.txhound.rules;

import dev.txhound.stack.CallStack;
import dev.txhound.stack.Site;
import org.jspecify.annotations.Nullable;

/** One place from which a hold hands off work. All the tasks from there share it. */
final class HandOff {
  final HoldNotes notes;
  final Site site;

  /** That of the first task. Null once the hold has ended, so that it keeps no class alive. */
  volatile @Nullable CallStack stack;

  HandOff(HoldNotes notes, CallStack stack) {
    this.notes = notes;
    this.site = stack.site();
    this.stack = stack;
  }

  boolean isOver() {
    return notes.hold.hasEnded();
  }
}
