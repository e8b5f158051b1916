package dev.txhound.instrument.integration.reactor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.netty.NettyServer;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.watch.caller.Request;
import dev.txhound.watch.caller.RequestPart;
import org.jspecify.annotations.Nullable;

/** Reactor Netty as a server, and so WebFlux. Its exchange is the operations of one request. */
final class ReactorNettyServerProbe extends NettyServer {
  private static final String PACKAGE = "reactor.netty.http.server.";
  private static final FieldPath SEND_STATE = new FieldPath("statusAndHeadersSent");

  void declare(InboundRequests on) {
    on.hooks.add(
        in(PACKAGE + "HttpServer$HttpServerHandle", "onStateChange(")
            .passing(argument(0), argument(1))
            .ifPresent(),
        (thread, operations, state) ->
            String.valueOf(state).equals("[request_received]")
                ? on.dispatch(thread, this, operations)
                : null);
    // A handler that needs the body goes on as that arrives.
    on.resumes(in(PACKAGE + "HttpServerOperations", "onInboundNext("), operations -> operations);
    on.hooks.add(
        in("reactor.netty.channel.ChannelOperations", "terminate("),
        (thread, operations, none) -> {
          Request request = on.requestOf(operations);
          if (request != null && operations != null) {
            // Later, nobody could tell whether its client had left.
            boolean unused = request.isAbandoned();
            on.end(operations);
          }
          return null;
        });
    on.hooks.add(
        in(PACKAGE + "DefaultHttpServerRoutes$HttpRouteHandler", "apply(")
            .passing(field("path"))
            .ifPresent(),
        (thread, template, none) -> {
          RequestPart part = thread.work().requestPart();
          if (part != null && template != null) {
            part.request.matched(template.toString());
          }
          return null;
        });
  }

  @Override
  public @Nullable Object method(Object operations) throws ReflectiveOperationException {
    return get(operations, "method");
  }

  @Override
  public Object path(Object operations) throws ReflectiveOperationException {
    return String.valueOf(get(operations, "uri"));
  }

  @Override
  public @Nullable Object header(Object operations, String name)
      throws ReflectiveOperationException {
    return get(get(operations, "requestHeaders"), "get", String.class, name);
  }

  @Override
  protected @Nullable Object nettyChannel(Object operations) throws ReflectiveOperationException {
    return get(operations, "channel");
  }

  @Override
  public boolean isAnswered(Object operations, String method) {
    return SEND_STATE.number(operations) >= ReactorNettyCallProbe.BODY_SENT;
  }
}
