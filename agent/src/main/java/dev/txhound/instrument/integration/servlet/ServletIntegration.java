package dev.txhound.instrument.integration.servlet;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.io.OwnServerProbe;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.RequestPart;
import dev.txhound.watch.caller.TestRun;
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
              TestRun test = thread.work().test();
              boolean isMock =
                  request == null
                      || probes.libraries.has(Role.MOCK, request.getClass())
                      || (test != null && test.thread == thread.work().thread());
              return isMock
                  ? null
                  : ownServers.serve(
                      thread.work(), (Integer) requireNonNull(get(request, "getLocalPort")));
            });
      }
    }
  }

  private static Hook.@Nullable Exit noteMapping(
      ThreadContext thread, @Nullable Object request, @Nullable Object none)
      throws ReflectiveOperationException {
    RequestPart requestPart = thread.work().requestPart();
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
