package dev.txhound.probe.handoff;

import static dev.txhound.weave.HookPoint.in;

/** Latches, and the futures and waits of libraries. */
final class WaitProbe {
  private static final String LATCH = "java.util.concurrent.CountDownLatch";

  private WaitProbe() {}

  static void declare(HandOffHooks on) {
    on.signals(in(LATCH, "countDown("));
    on.awaits(in(LATCH, "await("));
    on.awaits(in("com.google.common.util.concurrent.AbstractFuture", "get("));
    on.awaits(in("org.apache.http.concurrent.BasicFuture", "get("));
    on.awaits(in("org.apache.hc.core5.concurrent.BasicFuture", "get("));
    on.awaits(in("io.grpc.stub.ClientCalls$ThreadlessExecutor", "waitAndDrain"));
  }
}
