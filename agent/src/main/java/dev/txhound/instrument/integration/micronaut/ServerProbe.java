package dev.txhound.instrument.integration.micronaut;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.netty.NettyServer;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.caller.Request;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Micronaut's server on Netty. Its exchange is the request, as it was before any filter. */
final class ServerProbe extends NettyServer {
  private static final String PACKAGE = "io.micronaut.http.server.";
  private static final String LIFECYCLE = PACKAGE + "netty.NettyRequestLifecycle";
  private static final String ROUTES = PACKAGE + "RouteExecutor";
  private static final String INBOUND = PACKAGE + "netty.RoutingInBoundHandler";
  private static final String CONTEXT = "Lio/netty/channel/ChannelHandlerContext;";
  private static final String REQUEST = "Lio/micronaut/http/HttpRequest;";
  private static final FieldReader WRAPPED = new FieldReader("delegate");
  private static final FieldReader MUTATED = new FieldReader("this$0");
  private static final int MAX_WRAPPERS = 32;

  void declare(InboundRequests requests) {
    // Early versions give the request to the constructor.
    requests.dispatches(
        in(LIFECYCLE, "handleNormal()").passing(field("nettyRequest")).ifPresent(),
        this,
        request -> request);
    requests.dispatches(
        in(LIFECYCLE, "handleNormal(L").passing(argument(0)).ifPresent(), this, request -> request);
    // On whichever thread @ExecuteOn has chosen.
    requests.resumes(
        in(ROUTES, "executeRouteAndConvertBody(").passing(argument(2)).ifPresent(),
        ServerProbe::original);
    ends(requests, in(INBOUND, "responseWritten(").passing(argument(0)).ifPresent());
    matches(requests, ROUTES, "getRouteInfo");
    declareVersion3(requests);
  }

  private void declareVersion3(InboundRequests requests) {
    requests.dispatches(
        in(INBOUND, "channelRead0(" + CONTEXT + REQUEST).passing(argument(1)).ifPresent(),
        this,
        ServerProbe::original);
    requests.resumes(
        in(ROUTES, "lambda$executeRoute$").passing(argument(0)).ifPresent(),
        latest ->
            latest instanceof AtomicReference
                ? original(((AtomicReference<?>) latest).get())
                : null);
    ends(requests, in(INBOUND, "cleanupRequest(" + CONTEXT).passing(argument(1)).ifPresent());
    matches(requests, INBOUND, "getRoute");
  }

  private static void ends(InboundRequests requests, HookPoint<Object, Void> point) {
    requests.hooks.add(
        point,
        (thread, request, none) -> {
          if (request != null) {
            requests.end(request);
          }
          return null;
        });
  }

  private static void matches(InboundRequests requests, String className, String routeGetter) {
    requests.hooks.add(
        in(className, "setRouteAttributes(" + REQUEST + "Lio/micronaut/web/router/Uri")
            .passing(argument(0), argument(1))
            .ifPresent(),
        (thread, routed, match) -> {
          Request request = requests.requestOf(original(routed));
          if (request != null && match != null) {
            request.matched(String.valueOf(get(get(match, routeGetter), "getUriMatchTemplate")));
          }
          return null;
        });
  }

  /** Whether it is the server's own callback that writes the response to this very request. */
  static boolean answers(InboundRequests requests, Object callback, Request request) {
    String type = callback.getClass().getName();
    return (type.startsWith(LIFECYCLE) || type.startsWith(INBOUND + "$"))
        && FieldReader.valuesOf(callback, name -> true).stream()
            .anyMatch(exchange -> requests.requestOf(exchange) == request);
  }

  /** A filter may pass on a wrapper or a mutable view in its place. */
  private static @Nullable Object original(@Nullable Object filtered) {
    Object request = filtered;
    for (int i = 0; request != null && i < MAX_WRAPPERS; i++) {
      if (request.getClass().getName().equals(PACKAGE + "netty.NettyHttpRequest")) {
        return request;
      }
      request = (WRAPPED.existsIn(request) ? WRAPPED : MUTATED).read(request);
    }
    return null;
  }

  @Override
  public @Nullable Object method(Object request) throws ReflectiveOperationException {
    return get(request, "getMethodName");
  }

  /** Its own {@code getPath} would parse the URI, and throw if that is malformed. */
  @Override
  public Object path(Object request) throws ReflectiveOperationException {
    return String.valueOf(get(get(request, "getNativeRequest"), "uri"));
  }

  @Override
  public @Nullable Object header(Object request, String name) throws ReflectiveOperationException {
    return get(get(get(request, "getNativeRequest"), "headers"), "get", String.class, name);
  }

  @Override
  protected @Nullable Object nettyChannel(Object request) throws ReflectiveOperationException {
    return get(get(request, "getChannelHandlerContext"), "channel");
  }

  /** It ends as soon as it is answered. */
  @Override
  public boolean isAnswered(Object request, String method) {
    return false;
  }
}
