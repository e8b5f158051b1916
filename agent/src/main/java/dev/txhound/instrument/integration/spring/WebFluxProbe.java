package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.RequestPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The template by which WebFlux found a request's handler. */
final class WebFluxProbe {
  private static final String TEMPLATE =
      "org.springframework.web.reactive.HandlerMapping.bestMatchingPattern";
  private static final List<FieldReader> WRAPPED =
      List.of(new FieldReader("delegate"), new FieldReader("originalRequest"));
  private static final FieldReader NATIVE_REQUEST = new FieldReader("request");

  private WebFluxProbe() {}

  static void declare(InboundRequests on) {
    HookPoint<Object, Void> handles =
        in(
                "org.springframework.web.reactive.DispatcherHandler",
                "handleRequestWith(",
                "invokeHandler(")
            .passing(argument(0))
            .ifPresent();
    // A filter may have changed threads by now.
    on.resumes(handles, exchange -> serversOwn(Getters.get(exchange, "getRequest")));
    on.hooks.add(
        handles,
        (thread, exchange, none) -> {
          RequestPart part = thread.work().requestPart();
          Object template = Getters.get(exchange, "getAttribute", String.class, TEMPLATE);
          if (part != null && template != null) {
            part.request.matched(template.toString());
          }
          return null;
        });
  }

  private static @Nullable Object serversOwn(@Nullable Object request) {
    for (FieldReader wrapped : WRAPPED) {
      if (wrapped.read(request) != null) {
        return serversOwn(wrapped.read(request));
      }
    }
    return NATIVE_REQUEST.read(request);
  }
}
