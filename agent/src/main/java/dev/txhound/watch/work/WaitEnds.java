package dev.txhound.watch.work;

import dev.txhound.analysis.stack.Stacks;
import dev.txhound.watch.track.Hold;
import dev.txhound.watch.track.Holder;
import dev.txhound.watch.verdict.IoCost;
import dev.txhound.watch.verdict.Judge;
import dev.txhound.watch.verdict.OpenWait;
import dev.txhound.watch.verdict.WaitJudge;
import dev.txhound.watch.verdict.WaitKind;
import org.jspecify.annotations.Nullable;

/** Ends the waits of holds, each with what its wake-up says. */
public final class WaitEnds {
  private final Judge judge;
  private final WaitJudge waitJudge;
  private final Stacks stacks;

  public WaitEnds(Judge judge, WaitJudge waitJudge, Stacks stacks) {
    this.judge = judge;
    this.waitJudge = waitJudge;
    this.stacks = stacks;
  }

  /**
   * Called by the work that waited.
   *
   * @param handedOff the cost of I/O that it is known to have waited for
   */
  public void end(OpenWait wait, Work work, @Nullable IoCost handedOff, @Nullable WakeUp wakeUp) {
    IoCost cost = handedOff;
    HandOffSite site = wakeUp == null ? null : wakeUp.site;
    Waits waits = site == null || site.hold() != wait.io().hold() ? null : site.waits();
    if (wakeUp != null && waits != null) {
      HandedOffRun run = wait.io().handedOff == null ? null : work.handedOff;
      IoCost carried = waits.awaited(wakeUp.done, wait, work, run);
      cost = cost != null ? cost : carried;
    }
    waitJudge.end(wait, work, cost, wakeUp == null ? null : wakeUp.answer);
  }

  /**
   * The work has just used a connection that other work had. If it is a later step of that work,
   * the hold has waited for all the steps between.
   *
   * @param cause what began its task
   */
  public void takenOver(Hold hold, Holder before, Work work, @Nullable WakeUp cause) {
    HandedOffRun run = work.handedOff;
    boolean isLaterStep = run != null && run.site.hold() == hold;
    boolean wasIdle =
        before.absence() == Holder.Absence.TASK_ENDED
            || (before instanceof Work && ((Work) before).hasDelivered);
    if (!isLaterStep && !(wasIdle && cause != null && cause.isChained)) {
      return;
    }
    if (run != null) {
      run.publishDelayed();
    }
    long now = System.nanoTime();
    WakeUp wakeUp = WakeUp.of(work, null, wasIdle ? cause : null);
    // Unrelated work may come at any time, so only an answer makes that time a wait.
    boolean waited =
        wasIdle
            && (isLaterStep
                || (cause != null
                    && cause.answer != null
                    && cause.answer.isNewsFor(judge.ioOf(hold))));
    OpenWait wait =
        new OpenWait(
            judge.ioOf(hold),
            WaitKind.NEXT_STEP,
            null,
            () -> stacks.onlyAt(hold.site()),
            waited ? now - hold.idleNanos(now) : now);
    end(wait, work, null, wakeUp);
  }
}
