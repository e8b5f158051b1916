package dev.txhound.watch.work;

import dev.txhound.support.Site;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.HoldFindings;
import org.jspecify.annotations.Nullable;

/** One place from which a hold hands off work. All the tasks from there share it. */
final class HandOffSite {
  final HoldHandOffs all;
  final HoldFindings findings;
  final Site site;
  final long key;
  final boolean excuses;

  /** The next older one of the same hold. */
  final @Nullable HandOffSite older;

  /** That of the first task. Null once the hold has ended, so that it keeps no class alive. */
  @Nullable HandOffPlace place;

  /** What its last task was given, which the next may be given too. */
  @Nullable HandOff latest;

  HandOffSite(HoldHandOffs all, HandOffPlace place, @Nullable HandOffSite older) {
    this.all = all;
    this.findings = all.notes;
    this.site = place.site;
    this.key = place.key;
    this.excuses = place.excuses;
    this.place = place;
    this.older = older;
  }

  Hold hold() {
    return findings.hold;
  }

  boolean isOver() {
    return hold().hasEnded();
  }

  /** Null once the hold has ended, and before there is anything to know. */
  @Nullable Waits waits() {
    return all.waitsIfAny();
  }
}
