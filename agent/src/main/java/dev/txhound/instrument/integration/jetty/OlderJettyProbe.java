package dev.txhound.instrument.integration.jetty;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Jetty 9.4 to 11, whose exchange is the HTTP channel. */
@NullMarked
final class OlderJettyProbe implements Server {
  private static final FieldPath REQUEST = new FieldPath("_request");
  private static final FieldPath OUTPUT = new FieldPath("_response._out");

  void declare(InboundRequests on) {
    // Jetty 12 has classes of the same names.
    String server = JettyProbe.PACKAGE + "Server";
    on.dispatches(
        in(server, "handle(Lorg/eclipse/jetty/server/HttpChannel;", "handleAsync(")
            .passing(argument(0))
            .ifPresent(),
        this,
        channel -> channel);
    on.resumes(
        in(
                JettyProbe.PACKAGE + "handler.ContextHandler",
                "handle(Lorg/eclipse/jetty/server/Request;Ljava/lang/Runnable;")
            .passing(argument(0))
            .ifPresent(),
        request -> get(request, "getHttpChannel"));
    on.recycles(in(JettyProbe.PACKAGE + "HttpChannel", "onCompleted(").ifPresent());
    on.hooks.add(
        in("org.eclipse.jetty.http2.server.HttpChannelOverHTTP2", "onFailure("),
        (thread, exchange, none) -> {
          on.clientLeft(exchange);
          return null;
        });
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(REQUEST.read(exchange), "getMethod");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(REQUEST.read(exchange), "getRequestURI");
  }

  @Override
  public @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException {
    return get(REQUEST.read(exchange), "getHeader", String.class, name);
  }

  @Override
  public @Nullable Object channel(Object exchange) throws ReflectiveOperationException {
    return JettyProbe.channelOf(get(exchange, "getEndPoint"));
  }

  @Override
  public boolean isAnswered(Object exchange, String method)
      throws ReflectiveOperationException { // The output closes itself when it has the announced
    // length.
    return Getters.is(OUTPUT.read(exchange), "isClosed")
        || (Getters.is(exchange, "isCommitted")
            && Server.isWhole(
                method,
                (Integer) requireNonNull(get(get(exchange, "getResponse"), "getStatus")),
                -1,
                0));
  }
}
