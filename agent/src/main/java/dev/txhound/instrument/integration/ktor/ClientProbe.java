package dev.txhound.instrument.integration.ktor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.work.Coroutines;
import dev.txhound.watch.work.Work;

/** Ktor's client, whose engines all send in a coroutine of their own. */
final class ClientProbe {
  private ClientProbe() {}

  static void declare(IoHooks io) {
    // The last step in the caller's coroutine: plugins have set the URL, and no cache has answered.
    HookPoint<Object, Void> sends =
        in("io.ktor.client.engine.HttpClientEngineKt", "validateHeaders(").passing(argument(0));
    WeakIdentityMap<Boolean> letThrough = new WeakIdentityMap<>();
    io.addAsynchronous(
        SEND,
        sends,
        (request, none) -> {
          Work work = ThreadContext.current().work();
          // A redirect or a retry has no caller on its stack. The wait for its answer has.
          return letThrough.get(work.io(io.judge)) != null && Coroutines.isInStepOfLibrary(work)
              ? null
              : Endpoints.of(Getters.get(request, "getUrl"), "getHost", "getPort");
        });
    // Not reached by a call that is blocked, so its retries are blocked too.
    io.hooks.addForWork(
        sends,
        (thread, request, none) -> {
          HoldIo holdIo = thread.work().io(io.judge);
          if (holdIo != null) {
            letThrough.put(holdIo, true);
          }
          return null;
        });
  }
}
