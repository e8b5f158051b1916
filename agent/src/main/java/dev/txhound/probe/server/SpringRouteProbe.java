package dev.txhound.probe.server;

import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;

import dev.txhound.probe.Getters;
import dev.txhound.probe.Hooks;
import dev.txhound.track.Serving;

/** The template by which Spring MVC found a request's handler. */
final class SpringRouteProbe {
  private static final String TEMPLATE =
      "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern";

  private SpringRouteProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(
        in("org.springframework.web.servlet.DispatcherServlet", "getHandler(").passing(argument(0)),
        (thread, request, none) -> {
          Serving serving = thread.worker.serving;
          if (serving == null) {
            return null;
          }
          return (handler, failure) -> {
            Object template = Getters.get(request, "getAttribute", String.class, TEMPLATE);
            if (template != null) {
              serving.request.matched(template.toString());
            }
          };
        });
  }
}
