package dev.txhound.instrument.integration.ktor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.Hooks;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.caller.RequestPart;

/** The path of the node in Ktor's routing tree that a request was resolved to. */
final class RouteProbe {
  private static final String PACKAGE = "io.ktor.server.routing.";

  private RouteProbe() {}

  static void declare(Hooks hooks) {
    WeakIdentityMap<String> templates = new WeakIdentityMap<>();
    Hook<Object, Void> matches =
        (thread, node, none) -> {
          RequestPart part = thread.work().requestPart();
          // A suspended function is entered again with no arguments.
          if (part != null && node != null) {
            String known = templates.get(node);
            part.request.matched(
                known != null ? known : templates.putIfAbsent(node, templateOf(node)));
          }
          return null;
        };
    hooks.add(in(PACKAGE + "RoutingRoot", "executeResult(").passing(argument(1)), matches);
    // Its name in Ktor 2, which is an interface's since.
    hooks.add(in(PACKAGE + "Routing", "executeResult(").passing(argument(1)).ifPresent(), matches);
  }

  /** Leaves out the selectors of headers and parameters, whose values may be secrets. */
  private static String templateOf(Object leaf) throws ReflectiveOperationException {
    StringBuilder path = new StringBuilder();
    for (Object node = leaf; node != null; node = Getters.get(node, "getParent")) {
      Object selector = Getters.get(node, "getSelector");
      String kind = selector == null ? "" : selector.getClass().getName();
      if (kind.equals(PACKAGE + "TrailingSlashRouteSelector")) {
        path.insert(0, "/");
      } else if (kind.startsWith(PACKAGE + "PathSegment")
          || kind.equals(PACKAGE + "RootRouteSelector")) {
        path.insert(0, "/" + selector);
      }
    }
    return ("/" + path).replaceAll("/+", "/");
  }
}
