package dev.txhound.boot;

import dev.txhound.log.Problems;
import dev.txhound.rules.Zombies;

/**
 * The thread that looks for zombies. It is not the housekeeper's, which a stalled disk can hold up.
 */
final class Watch {
  private static final long ROUND_MILLIS = 50;

  private Watch() {}

  static void start(Zombies zombies, Problems problems) {
    new AgentThreads("txhound-watch").newThread(() -> run(zombies, problems)).start();
  }

  private static void run(Zombies zombies, Problems problems) {
    while (true) {
      try {
        Thread.sleep(ROUND_MILLIS);
        zombies.inspectAll(problems::fault);
      } catch (InterruptedException byTheHost) {
        // Some hosts interrupt every thread they find. The watch goes on.
      } catch (Throwable fault) {
        problems.fault(fault);
      }
    }
  }
}
