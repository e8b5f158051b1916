package dev.txhound.watch.work;

import dev.txhound.watch.track.Hold;
import dev.txhound.watch.verdict.Answer;
import dev.txhound.watch.verdict.HoldIo;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a thread had behind it when it let other work go on. */
public final class WakeUp {
  public final @Nullable Answer answer;

  /** The I/O that it had done or waited for as handed-off work. */
  final Set<HandedOffIo> done;

  /** The place from which that work was handed off. */
  final @Nullable HandOffSite site;

  /** Whether it has come along a chain of futures, with no thread that went on by itself since. */
  final boolean isChained;

  private WakeUp(
      @Nullable Answer answer,
      Set<HandedOffIo> done,
      @Nullable HandOffSite site,
      boolean isChained) {
    this.isChained = isChained;
    this.answer = answer;
    this.done = done;
    this.site = site;
  }

  /**
   * Null if there is nothing to tell.
   *
   * @param answer what the thread has received itself
   * @param cause what began its task, or ended its last wait
   */
  public static @Nullable WakeUp of(Work work, @Nullable Answer answer, @Nullable WakeUp cause) {
    HandedOffRun run = work.handedOff;
    boolean hasDone = run != null && !run.isOver() && !run.done().isEmpty();
    if (answer == null && !hasDone) {
      return cause;
    }
    Answer handed = cause == null ? null : cause.answer;
    Answer latest =
        handed != null && (answer == null || handed.isNewerThan(answer)) ? handed : answer;
    boolean isChained = cause != null && cause.isChained;
    return run != null && hasDone
        ? new WakeUp(latest, run.done(), run.site, isChained)
        : new WakeUp(latest, Set.of(), null, isChained);
  }

  /** The one with the later answer. */
  public static @Nullable WakeUp later(@Nullable WakeUp one, @Nullable WakeUp other) {
    if (one == null || one.answer == null) {
      return other != null ? other : one;
    }
    return other != null && other.answer != null && other.answer.isNewerThan(one.answer)
        ? other
        : one;
  }

  /** Whether it brings the I/O of work that this hold has handed off. */
  public boolean isFromWorkOf(Hold hold) {
    return site != null && site.hold() == hold;
  }

  /** Only the I/O of handed-off work. */
  public WakeUp withoutAnswer() {
    return new WakeUp(null, done, site, isChained);
  }

  /** What its receiver hands on after waiting for it, so that one answer gets one verdict. */
  public WakeUp awaitedUnder(@Nullable HoldIo waiter) {
    Answer awaited = answer == null || waiter == null ? answer : answer.awaitedUnder(waiter);
    return new WakeUp(awaited, done, site, false);
  }

  public WakeUp chained(boolean is) {
    return is == isChained ? this : new WakeUp(answer, done, site, is);
  }
}
