package dev.txhound.integration.servlet;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.weave.HookPoint.in;
import static java.util.Objects.requireNonNull;

import dev.txhound.caller.RequestPart;
import dev.txhound.caller.TestRun;
import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.Hook;
import dev.txhound.probe.ThreadContext;
import dev.txhound.probe.io.OwnServerProbe;
import dev.txhound.probe.server.InboundRequests;
import dev.txhound.reflect.Getters;
import dev.txhound.weave.HookPoint;
import dev.txhound.weave.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Any servlet container: where a request begins and ends, and the mapping by which its servlet was
 * found.
 */
public final class ServletIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Servlet API", "jakarta.servlet:jakarta.servlet-api")
        .at("4.0.4", "5.0.0", "6.1.0")
        .before("5.0.0", "javax.")
        .since("5.0.0", "jakarta.");
    for (String api : List.of("jakarta", "javax")) {
      fit.reads(
          api + ".servlet.http.HttpServletRequest",
          "isAsyncStarted()",
          "getAttribute(String)",
          "getLocalPort()",
          "getPathInfo()",
          "getServletPath()",
          "getServletContext().getContextPath()",
          "getHttpServletMapping().getPattern()");
    }
  }

  @Override
  public void describe(Library library) {
    library.classes(
        Role.MEANS_TO_ANSWER, "jakarta.servlet.AsyncContext", "javax.servlet.AsyncContext");
    library.classes(
        Role.SERVES_REQUEST, "jakarta.servlet.http.HttpServlet", "javax.servlet.http.HttpServlet");
  }

  @Override
  public void install(Probes probes) {
    for (String api : List.of("jakarta", "javax")) {
      HookPoint<Object, Void> service =
          in(api + ".servlet.http.HttpServlet", "service(L" + api + "/servlet/ServletRequest;")
              .passing(Operand.argument(0));
      probes.hooks.add(
          service,
          (thread, request, none) ->
              InboundRequests.serveOnAnyServer(
                  thread, () -> Getters.is(request, "isAsyncStarted")));
      probes.hooks.add(service, ServletIntegration::noteMapping);
      OwnServerProbe ownServers = probes.ownServers;
      if (ownServers != null) {
        probes.hooks.add(
            service,
            (thread, request, none) -> {
              // A mock request has a port too, on which nothing listens, and must not be asked for
              // it.
              TestRun test = thread.work.test;
              boolean isMock =
                  request == null
                      || probes.libraries.has(Role.MOCK, request.getClass())
                      || (test != null && test.thread == thread.work.thread());
              return isMock
                  ? null
                  : ownServers.serve(
                      thread.work, (Integer) requireNonNull(get(request, "getLocalPort")));
            });
      }
    }
  }

  private static Hook.@Nullable Exit noteMapping(
      ThreadContext thread, @Nullable Object request, @Nullable Object none)
      throws ReflectiveOperationException {
    RequestPart requestPart = thread.work.requestPart;
    if (requestPart == null || requestPart.request.isMapped()) {
      return null;
    }
    String pattern = ServletPaths.pattern(request);
    if (pattern != null) {
      requestPart.request.mapped(
          ServletPaths.context(request)
              + (pattern.equals("/") ? "/*" : pattern.startsWith("/") ? pattern : "/" + pattern));
    }
    return null;
  }
}
