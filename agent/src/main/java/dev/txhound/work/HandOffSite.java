package dev.txhound.work;

import dev.txhound.stack.CallStack;
import dev.txhound.stack.Site;
import dev.txhound.verdict.HoldFindings;
import org.jspecify.annotations.Nullable;

/** One place from which a hold hands off work. All the tasks from there share it. */
public final class HandOffSite {
  public final HoldFindings notes;
  final Site site;

  /** That of the first task. Null once the hold has ended, so that it keeps no class alive. */
  public volatile @Nullable CallStack stack;

  HandOffSite(HoldFindings notes, CallStack stack) {
    this.notes = notes;
    this.site = stack.site();
    this.stack = stack;
  }

  boolean isOver() {
    return notes.hold.hasEnded();
  }
}
