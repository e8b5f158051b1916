package dev.txhound.boot;

import dev.txhound.log.Problems;
import dev.txhound.rules.Zombies;

/** The thread that looks for zombies. Nothing else is its job, so that nothing delays a cancel. */
final class Watch extends Rounds {
  private final Zombies zombies;

  Watch(Zombies zombies, Problems problems) {
    super("txhound-watch", 50, problems);
    this.zombies = zombies;
  }

  @Override
  void round() {
    zombies.inspectAll(problems::fault);
  }
}
