package dev.txhound.probe.io;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.track.Transaction;

/** Times a transaction's wait for a call that it started asynchronously. */
final class FutureProbe {
  private FutureProbe() {}

  static void declare(IoHooks io) {
    io.hooks.add(
        in("java.util.concurrent.CompletableFuture", "waitingGet(", "timedGet(").neverFired(),
        (thread, future, none) -> {
          Transaction transaction = thread.activeRule == null ? thread.exposedTransaction() : null;
          return transaction == null ? null : IoHooks.timing(thread, io.judge.waiting(transaction));
        });
  }
}
