package dev.txhound.it.zombies;

import static dev.txhound.it.zombies.Queries.FOR_EVER;
import static dev.txhound.it.zombies.Queries.awaitRunning;
import static dev.txhound.it.zombies.Queries.cancellations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Run;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Prints the time from a hang-up to the handler's exception. Runs only when named by -Dit.test. */
class HangUpBenchmark {
  private static final int WARM_UP = 3;
  private static final int ROUNDS = 40;

  @Test
  void onEachServer() throws Exception {
    for (WebServer server : WebServer.values()) {
      Run run = server.jvm("zombies=cancel").run(() -> measure(server));
      assertThat(cancellations(run)).containsExactly(Map.entry("client-gone", WARM_UP + ROUNDS));
      System.out.print(run.out);
    }
  }

  private static void measure(WebServer server) throws Exception {
    Queries queries = new Queries();
    server.start((path, reply) -> queries.sleep(FOR_EVER));
    Random random = new Random(1);
    long[] millis = new long[WARM_UP + ROUNDS];
    for (int i = 0; i < millis.length; i++) {
      Client client = Client.plain().get("/listings");
      awaitRunning(1);
      Thread.sleep(random.nextInt(100));
      long start = System.nanoTime();
      client.close();
      queries.expectCancelled();
      millis[i] = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
    Arrays.sort(millis, WARM_UP, millis.length);
    System.out.printf(
        "%-17s first %3d ms, median %3d ms, slowest %3d ms%n",
        server, millis[0], millis[WARM_UP + ROUNDS / 2], millis[millis.length - 1]);
  }
}
