package dev.txhound.instrument.boot;

import dev.txhound.log.Problems;
import dev.txhound.watch.zombie.Zombies;

/** The thread that looks for zombies. Nothing else is its job, so that nothing delays a cancel. */
final class ZombieWatch extends PeriodicThread {
  private final Zombies zombies;

  ZombieWatch(Zombies zombies, Problems problems) {
    super("txhound-watch", 50, problems);
    this.zombies = zombies;
  }

  @Override
  void round() {
    zombies.inspectAll(problems::fault);
  }
}
