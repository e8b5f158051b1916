package dev.txhound.it.stacks;

import java.util.List;

class MicronautIT extends StackTest {
  MicronautIT() {
    super("micronaut");
  }

  @Override
  List<String> askMore(int port) throws Exception {
    return AbandonedCalls.leave(port, "", "awaited", "promised");
  }
}
