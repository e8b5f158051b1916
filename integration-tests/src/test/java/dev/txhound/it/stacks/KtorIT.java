package dev.txhound.it.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import java.util.ArrayList;
import java.util.List;

class KtorIT extends StackTest {
  KtorIT() {
    super("ktor");
  }

  @Override
  List<String> askMore(int port) throws Exception {
    int portOfCio = Services.freePort();
    expect(200, port, "POST /branches/" + portOfCio).get();
    List<String> verdicts = new ArrayList<>(AbandonedCalls.leave(port, "", "awaited"));
    verdicts.addAll(AbandonedCalls.leave(portOfCio, "/branch", "promised"));
    return verdicts;
  }

  @Override
  void checkMore(Run run) throws Exception {
    assertThat(run.findings())
        .extracting(found -> found.at("/request/route").asText())
        .contains("GET /reviews/{port}/awaited", "GET /branch/reviews/{port}/promised");
  }
}
