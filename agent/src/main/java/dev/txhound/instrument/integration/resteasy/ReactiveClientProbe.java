package dev.txhound.instrument.integration.resteasy;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.config.Operation;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Quarkus's REST client. A call is judged before it leaves its caller's thread, and only there. */
final class ReactiveClientProbe {
  private static final String CLIENT = "org.jboss.resteasy.reactive.client.";
  private static final String SENDER = CLIENT + "handlers.ClientSendRequestHandler";

  private ReactiveClientProbe() {}

  /** Where Vert.x's request is given to a call. Compilers number that class differently. */
  static List<HookPoint<Object, Void>> writes() {
    String method = "accept(Lio/vertx/core/http/HttpClientRequest;";
    return List.of(in(SENDER + "$1", method).ifPresent(), in(SENDER + "$2", method).ifPresent());
  }

  static void declare(IoHooks io) {
    io.addAsynchronous(
        Operation.SEND,
        in(CLIENT + "impl.AsyncInvokerImpl", "performRequestInternal(")
            .passing(field("uri", URI.class)),
        (uri, none) -> Endpoints.of(uri));
    // Context propagation resumes the caller's transaction around these steps on the event loop.
    List<HookPoint<Object, Void>> steps = new ArrayList<>(writes());
    steps.add(in(SENDER, "handle("));
    steps.add(in(CLIENT + "AsyncResultUni", "subscribe("));
    for (HookPoint<Object, Void> step : steps) {
      io.hooks.add(
          step, (thread, sender, none) -> thread.io.enter(Operation.SEND.rule, null, null));
    }
  }
}
