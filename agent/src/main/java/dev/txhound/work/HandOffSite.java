package dev.txhound.work;

import dev.txhound.stack.CallStack;
import dev.txhound.stack.Site;
import dev.txhound.track.Hold;
import dev.txhound.verdict.HoldFindings;
import org.jspecify.annotations.Nullable;

/** One place from which a hold hands off work. All the tasks from there share it. */
final class HandOffSite {
  final HoldFindings findings;
  final Site site;

  /** That of the first task. Null once the hold has ended, so that it keeps no class alive. */
  volatile @Nullable CallStack stack;

  HandOffSite(HoldFindings findings, CallStack stack) {
    this.findings = findings;
    this.site = stack.site();
    this.stack = stack;
  }

  Hold hold() {
    return findings.hold;
  }

  boolean isOver() {
    return hold().hasEnded();
  }

  /** Null once the hold has ended. */
  @Nullable Waits waits() {
    return Waits.of(hold());
  }
}
