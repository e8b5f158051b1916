package dev.txhound.probe.server;

import static dev.txhound.reflect.Getters.get;

import dev.txhound.caller.RequestPart;
import dev.txhound.probe.Hook;
import dev.txhound.probe.Hooks;
import dev.txhound.probe.Servlets;
import dev.txhound.probe.ThreadContext;
import dev.txhound.weave.HookPoint;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mapping by which a container found a request's servlet. */
final class ServletRouteProbe {
  private static final ClassValue<Boolean> TELLS_MAPPING =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> request) {
          // Since Servlet 4.0.
          return Stream.of(request.getMethods())
              .anyMatch(method -> method.getName().equals("getHttpServletMapping"));
        }
      };

  private ServletRouteProbe() {}

  static void declare(Hooks hooks) {
    for (HookPoint service : Servlets.service()) {
      hooks.addForWork(service, ServletRouteProbe::serve);
    }
  }

  private static Hook.@Nullable Exit serve(
      ThreadContext thread, @Nullable Object request, @Nullable Object none)
      throws ReflectiveOperationException {
    RequestPart serving = thread.holder.serving;
    if (serving == null
        || serving.request.isMapped()
        || request == null
        || !TELLS_MAPPING.get(request.getClass())) {
      return null;
    }
    String pattern =
        Objects.toString(get(get(request, "getHttpServletMapping"), "getPattern"), "/");
    // The request's own context path is what the client sent, parameters and all.
    String context = Objects.toString(get(get(request, "getServletContext"), "getContextPath"), "");
    serving.request.mapped(
        context + (pattern.equals("/") ? "/*" : pattern.startsWith("/") ? pattern : "/" + pattern));
    return null;
  }
}
