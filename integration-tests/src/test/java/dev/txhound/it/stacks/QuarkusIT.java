package dev.txhound.it.stacks;

import java.util.List;

class QuarkusIT extends StackTest {
  QuarkusIT() {
    super("quarkus");
  }

  @Override
  List<String> askMore(int port) throws Exception {
    return AbandonedCalls.leave(port, "", "awaited", "subscribed", "promised");
  }
}
