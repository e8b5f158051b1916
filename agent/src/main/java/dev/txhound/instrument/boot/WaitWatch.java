package dev.txhound.instrument.boot;

import dev.txhound.instrument.probe.Rules;
import dev.txhound.log.Problems;
import dev.txhound.watch.track.Hold;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The thread that samples waits and lock queues, which takes more looks than the inspector has time
 * for.
 */
final class WaitWatch extends PeriodicThread {
  private static final long BUSY_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long IDLE_PAUSE_MILLIS = 40;

  /** It stays at the quicker pace for this many rounds after it has last seen a hold. */
  private static final int BUSY_ROUNDS = 20;

  private final Rules rules;
  private int busyRoundsLeft;

  WaitWatch(Rules rules, Problems problems) {
    super("txhound-waits", IDLE_PAUSE_MILLIS, problems);
    this.rules = rules;
  }

  @Override
  void round() {
    List<Hold> open = rules.tracker.open();
    busyRoundsLeft = open.isEmpty() ? Math.max(0, busyRoundsLeft - 1) : BUSY_ROUNDS;
    rules.lockQueues.look(open, false);
    rules.waitSampler.sample(open);
  }

  @Override
  long pauseNanos() {
    return busyRoundsLeft > 0 ? BUSY_PAUSE_NANOS : super.pauseNanos();
  }
}
