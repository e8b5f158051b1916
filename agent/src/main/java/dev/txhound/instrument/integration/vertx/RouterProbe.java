package dev.txhound.instrument.integration.vertx;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.RequestPart;
import org.jspecify.annotations.Nullable;

/** The handlers of Vert.x Web, and the routes by which they were found. */
final class RouterProbe {
  private static final String WEB = "io.vertx.ext.web.impl.";
  private static final FieldPath PATH = new FieldPath("currentRoute.path");
  private static final FieldPath PATTERN = new FieldPath("currentRoute.pattern");
  private static final FieldPath IS_EXACT = new FieldPath("currentRoute.exactPath");
  private static final FieldReader MOUNTED_IN = new FieldReader("inner");

  private RouterProbe() {}

  static void declare(InboundRequests on) {
    // The next handler may be called from any callback, long after the server's own dispatch.
    HookPoint<Object, Void> handles = in(WEB + "RouteState", "handleContext(").passing(argument(0));
    VertxServer.dispatches(on, handles, context -> get(context, "request"));
    on.hooks.add(
        handles,
        (thread, context, none) -> {
          RequestPart part = thread.work().requestPart();
          String route = part == null ? null : routeOf(context);
          // The routes before the last are filters.
          if (part != null && route != null) {
            part.request.matchedFurther(route);
          }
          return null;
        });
    VertxServer.dispatches(
        on,
        in(
                WEB + "BlockingHandlerDecorator",
                "lambda$handle$0(Lio/vertx/ext/web/Route;Lio/vertx/ext/web/RoutingContext;")
            .passing(argument(1))
            .ifPresent(),
        context -> get(context, "request"));
  }

  private static @Nullable String routeOf(@Nullable Object context) {
    Object path = PATH.read(context);
    Object declared = path != null ? path : PATTERN.read(context);
    if (declared == null) {
      return null;
    }
    boolean hasWildcard = path != null && !IS_EXACT.is(context);
    String route = mountOf(MOUNTED_IN.read(context)) + declared + (hasWildcard ? "*" : "");
    // Frameworks mount themselves so, and know more.
    return route.equals("/*") ? null : route;
  }

  /** The context's own mount point is the request's path, if it was declared with a parameter. */
  private static String mountOf(@Nullable Object context) {
    if (context == null) {
      return "";
    }
    Object path = PATH.read(context);
    String mount = mountOf(MOUNTED_IN.read(context)) + (path == null ? "" : path);
    return mount.endsWith("/") ? mount.substring(0, mount.length() - 1) : mount;
  }
}
