package dev.txhound.instrument.integration.jersey;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.jaxrs.Routes;
import dev.txhound.instrument.integration.jaxrs.Templates;
import dev.txhound.instrument.integration.servlet.ServletPaths;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.support.library.Fit;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** The templates by which Jersey found a request's resource method. */
@NullMarked
public final class JerseyIntegration implements Integration {
  private final Routes routes = new Routes();

  @Override
  public void fits(Fit fit) {
    fit.range("Jersey")
        .in(
            "org.glassfish.jersey.core:jersey-common,jersey-server",
            "org.glassfish.jersey.containers:jersey-container-servlet-core",
            "jakarta.servlet:jakarta.servlet-api:4.0.4")
        .at("2.35")
        .in(
            "org.glassfish.jersey.core:jersey-common,jersey-server",
            "org.glassfish.jersey.containers:jersey-container-servlet-core",
            "jakarta.servlet:jakarta.servlet-api:6.1.0")
        .at("3.0.4")
        .in(
            "org.glassfish.jersey.core:jersey-common,jersey-server",
            "org.glassfish.jersey.containers:jersey-container-servlet",
            "jakarta.servlet:jakarta.servlet-api:6.1.0")
        .at("4.0.3")
        .before("3.0.4", "javax")
        .since("3.0.4", "jakarta");
    fit.reads("jakarta.servlet.http.HttpServletRequest", "getContextPath()");
    fit.reads("javax.servlet.http.HttpServletRequest", "getContextPath()");
    fit.reads("org.glassfish.jersey.server.ContainerRequest", "getBaseUri().getPath()");
    fit.reads(
        "org.glassfish.jersey.server.internal.process.RequestProcessingContext",
        "routingContext().getEndpoint()",
        "routingContext().getMatchedTemplates()");
    fit.reads("org.glassfish.jersey.uri.UriTemplate", "getTemplate()");
  }

  @Override
  public void install(Probes probes) {
    Hooks hooks = probes.hooks.findingNoViolation();
    hooks.addForWork(
        in(
                "org.glassfish.jersey.servlet.ServletContainer",
                "service(Ljakarta/servlet/http/",
                "service(Ljavax/servlet/http/")
            .passing(argument(0))
            .ifPresent(),
        (thread, request, none) -> {
          routes.beginAt(thread, ServletPaths.prefix(request));
          return null;
        });
    hooks.addForWork(
        in("org.glassfish.jersey.servlet.WebComponent", "service(")
            .passing(argument(0, URI.class), argument(2)),
        (thread, base, request) -> {
          routes.beginAt(thread, baseOfFilter(requireNonNull(base), request));
          return null;
        });
    // Before any filter of the application's, which may move a part of the path into the base.
    hooks.addForWork(
        in("org.glassfish.jersey.server.ApplicationHandler", "handle(").passing(argument(0)),
        (thread, request, none) -> {
          routes.beginAt(thread, get(get(request, "getBaseUri"), "getPath"));
          return null;
        });
    hooks.addForWork(
        in("org.glassfish.jersey.server.internal.routing.RoutingStage", "apply(Lorg/")
            .passing(argument(0)),
        (thread, context, none) ->
            (next, failure) -> noteMatch(thread, get(context, "routingContext")));
  }

  /** Jersey puts its filter's mapping after the context path as the client sent it. */
  private static String baseOfFilter(URI base, @Nullable Object request)
      throws ReflectiveOperationException {
    String sent = Objects.toString(get(request, "getContextPath"), "");
    String path = base.getRawPath();
    return ServletPaths.context(request)
        + (path.startsWith(sent + "/") ? path.substring(sent.length()) : "");
  }

  private void noteMatch(ThreadContext thread, @Nullable Object routing)
      throws ReflectiveOperationException {
    if (get(routing, "getEndpoint") == null) {
      return;
    }
    List<?> lastFirst = (List<?>) requireNonNull(get(routing, "getMatchedTemplates"));
    String route = null;
    for (int i = lastFirst.size() - 1; i >= 0; i--) {
      route = Templates.join(route, get(lastFirst.get(i), "getTemplate"));
    }
    routes.endAt(thread, route);
  }
}
