package dev.txhound.instrument.integration.spring;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hooks;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.RequestPart;
import org.jspecify.annotations.Nullable;

/** The template by which Spring MVC found a request's handler. */
final class RouteProbe {
  private static final String TEMPLATE =
      "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern";

  private static final String PATH =
      "org.springframework.web.servlet.HandlerMapping.pathWithinHandlerMapping";
  private static final String BY_ANNOTATION = "org.springframework.web.method.";

  private RouteProbe() {}

  static void declare(Hooks hooks) {
    hooks.add(
        in("org.springframework.web.servlet.DispatcherServlet", "getHandler(").passing(argument(0)),
        (thread, request, none) -> {
          RequestPart requestPart = thread.work().requestPart();
          if (requestPart == null) {
            return null;
          }
          return (handler, failure) -> {
            Object template = Getters.get(request, "getAttribute", String.class, TEMPLATE);
            if (template != null && isDeclared(template, request, handler)) {
              requestPart.request.matched(template.toString());
            }
          };
        });
  }

  /** For a default handler, Spring gives the path itself as the template. */
  private static boolean isDeclared(
      Object template, @Nullable Object request, @Nullable Object chain)
      throws ReflectiveOperationException {
    Object handler = Getters.get(chain, "getHandler");
    return handler != null
        && (handler.getClass().getName().startsWith(BY_ANNOTATION)
            || !template.equals(Getters.get(request, "getAttribute", String.class, PATH)));
  }
}
