package dev.txhound.instrument.integration.resteasy;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.integration.jaxrs.Routes;
import dev.txhound.instrument.integration.jaxrs.Templates;
import dev.txhound.instrument.integration.servlet.ServletPaths;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.reflect.FieldPath;

/** RESTEasy Classic, and RESTEasy Reactive, which is now called Quarkus REST. */
public final class RestEasyIntegration implements Integration {
  private static final String CORE = "org.jboss.resteasy.core.";
  private static final FieldPath BASE = new FieldPath("contextPath");

  @Override
  public void fits(Fit fit) {
    fit.range("RESTEasy Classic")
        .in("org.jboss.resteasy:resteasy-jaxrs")
        .at("3.15.3.Final")
        .in("org.jboss.resteasy:resteasy-core,resteasy-core-spi")
        .at("4.7.6.Final", "7.0.6.Final")
        .before("4.7.6.Final", "spi.ResteasyUriInfo")
        .since("4.7.6.Final", "specimpl.ResteasyUriInfo");
    fit.reads("org.jboss.resteasy.spi.HttpRequest", "getUri()");
    fit.reads("org.jboss.resteasy.spi.ResteasyUriInfo", "contextPath");
    fit.reads("org.jboss.resteasy.specimpl.ResteasyUriInfo", "contextPath");
    fit.reads("org.jboss.resteasy.spi.metadata.ResourceLocator", "getFullpath()");
    fit.range(
            "Quarkus REST",
            "io.quarkus.resteasy.reactive:resteasy-reactive,resteasy-reactive-common,resteasy-reactive-client,resteasy-reactive-vertx",
            "io.vertx:vertx-web:4.5.27")
        .at("2.10.3.Final", "2.16.12.Final", "3.8.4", "3.33.2", "3.37.4")
        .before("2.16.12.Final", "previousResource")
        .since("2.16.12.Final", "$RR$")
        .before("3.8.4", "Handler$2")
        .since("3.8.4", "Handler$1");
    String rest = "org.jboss.resteasy.reactive.";
    fit.reads(rest + "client.impl.RestClientRequestContext", "getResult()");
    fit.reads(
        rest + "server.vertx.VertxResteasyReactiveRequestContext",
        "context.request()",
        "previousResource",
        "getResult()",
        "getProperty(String)",
        "deployment.prefix",
        "target.classPath.template",
        "target.path.template");
    fit.reads(
        rest + "server.core.ResteasyReactiveRequestContext$PreviousResource",
        "locatorTarget",
        "prev");
    fit.texts("$RR$PreviousResource");
  }

  @Override
  public void describe(Library library) {
    ReactiveServerProbe.describe(library);
  }

  @Override
  public void install(Probes probes) {
    ReactiveClientProbe.declare(probes.io);
    new ReactiveCallProbe(probes).declare();
    ReactiveServerProbe.declare(probes.requests);
    declareClassic(probes.hooks.findingNoViolation());
  }

  /** The templates by which it found a request's resource method. */
  private static void declareClassic(Hooks hooks) {
    Routes routes = new Routes();
    hooks.addForWork(
        in("org.jboss.resteasy.plugins.server.servlet.ServletUtil", "extractUriInfo(")
            .passing(argument(0), argument(1, String.class)),
        (thread, request, prefix) -> {
          routes.beginAt(thread, Templates.join(ServletPaths.context(request), prefix));
          return null;
        });
    // Before any filter of the application's, which may move a part of the path into the base.
    hooks.addForWork(
        in(CORE + "SynchronousDispatcher", "invoke(").passing(argument(0)),
        (thread, request, none) -> {
          routes.beginAt(thread, BASE.read(get(request, "getUri")));
          return null;
        });
    // A full path begins with that of its class, unless a locator led there.
    hooks.addForWork(
        in(CORE + "ResourceLocatorInvoker", "invokeOnTargetObject(").passing(field("method")),
        (thread, locator, none) -> {
          routes.passThrough(thread, get(locator, "getFullpath"));
          return null;
        });
    hooks.addForWork(
        in(CORE + "ResourceMethodInvoker", "invoke(").passing(field("method")),
        (thread, method, none) -> {
          routes.endAt(thread, get(method, "getFullpath"));
          return null;
        });
  }
}
