package dev.txhound.instrument.integration.resteasy;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.vertx.VertxServer;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.RequestPart;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Quarkus REST as a server: each run of a request, on whichever thread, and its template. */
final class ReactiveServerProbe {
  private static final String REST = "org.jboss.resteasy.reactive.";
  private static final String REQUEST = REST + "server.core.ResteasyReactiveRequestContext";
  private static final String SUSPENDED = REST + "server.jaxrs.AsyncResponseImpl";

  private static final FieldReader ROUTING = new FieldReader("context");
  private static final FieldReader TARGET = new FieldReader("target");
  private static final FieldReader OLDER_LOCATORS = new FieldReader("previousResource");
  private static final FieldReader LOCATOR = new FieldReader("locatorTarget");
  private static final FieldReader EARLIER = new FieldReader("prev");
  private static final FieldPath ROOT = new FieldPath("deployment.prefix");
  private static final FieldPath OF_CLASS = new FieldPath("classPath.template");
  private static final FieldPath OF_METHOD = new FieldPath("path.template");

  private ReactiveServerProbe() {}

  static void describe(Library library) {
    library.classes(Role.MEANS_TO_ANSWER, REQUEST, SUSPENDED);
  }

  static void declare(InboundRequests on) {
    // The client's calls run through this method too, and have no routing context.
    VertxServer.dispatches(
        on,
        in(REST + "common.core.AbstractResteasyReactiveContext", "run("),
        request -> get(ROUTING.read(request), "request"));
    on.hooks.add(
        in(REQUEST, "restart(Lorg/jboss/resteasy/reactive/server/mapping/RuntimeResource;Z"),
        (thread, request, none) -> {
          RequestPart part = thread.work().requestPart();
          return part == null
              ? null
              : (result, failure) -> part.request.matchedFurther(routeOf(request));
        });
    // A hang-up cancels the future, after which nothing leads from it to the response.
    on.hooks.add(
        in(REST + "server.handlers.CompletionStageResponseHandler", "handle(L")
            .passing(argument(0)),
        (thread, request, none) -> {
          RequestPart part = thread.work().requestPart();
          Object result = get(request, "getResult");
          if (part != null && result instanceof CompletionStage) {
            part.awaiting = result;
          }
          return null;
        });
  }

  private static String routeOf(@Nullable Object request) throws ReflectiveOperationException {
    Object locators = get(request, "getProperty", String.class, "$RR$PreviousResource");
    locators = locators != null ? locators : OLDER_LOCATORS.read(request);
    String route = segment(ROOT.read(request)) + pathOf(TARGET.read(request), locators);
    return route.isEmpty() ? "/" : route;
  }

  /** The class of a sub-resource has no say in its path. */
  private static String pathOf(@Nullable Object resource, @Nullable Object locators) {
    String above =
        locators == null
            ? segment(OF_CLASS.read(resource))
            : pathOf(LOCATOR.read(locators), EARLIER.read(locators));
    return above + segment(OF_METHOD.read(resource));
  }

  private static String segment(@Nullable Object template) {
    String text = Objects.toString(template, "");
    return text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
  }
}
