package dev.txhound.instrument.integration.ktor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.work.Coroutines;
import dev.txhound.watch.work.Work;
import org.jspecify.annotations.Nullable;

/** Ktor's server, in which one coroutine serves a call from start to end. */
final class ServerProbe {
  private ServerProbe() {}

  static void declare(InboundRequests requests) {
    Engine netty = new NettyEngine(requests);
    Engine cio = new CioEngine(requests);
    requests.hooks.addIf(
        in("io.ktor.util.pipeline.Pipeline", "execute(")
            .passing(THIS, argument(0))
            .findingNoViolation(),
        (pipeline, call) ->
            isIn("io.ktor.server.engine.EnginePipeline", pipeline)
                && (isIn(NettyEngine.PACKAGE, call) || isIn(CioEngine.PACKAGE, call)),
        (thread, pipeline, call) -> {
          Work coroutine = thread.work();
          Hook.Exit exit =
              requests.dispatch(thread, isIn(CioEngine.PACKAGE, call) ? cio : netty, call);
          RequestPart part = thread.work().requestPart();
          // The holds must be the coroutine's, since no dispatch will take them up again.
          thread.turnTo(coroutine);
          if (part != null) {
            Coroutines.serve(coroutine, part);
          }
          return exit;
        });
  }

  private static boolean isIn(String prefix, @Nullable Object thing) {
    return thing != null && thing.getClass().getName().startsWith(prefix);
  }
}
