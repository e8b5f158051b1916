package dev.txhound.instrument.integration.jetty;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import java.io.EOFException;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Jetty 12, whose exchange is the request beneath all wrappers. */
@NullMarked
final class JettyProbe implements Server {
  static final String PACKAGE = "org.eclipse.jetty.server.";
  private static final FieldPath RESPONSE = new FieldPath("_httpChannelState._response");
  private static final FieldPath LENGTH =
      new FieldPath("_httpChannelState._committedContentLength");
  private static final FieldPath WRITTEN = new FieldPath("_contentBytesWritten");

  void declare(InboundRequests on) {
    // Older versions have classes of the same names.
    on.dispatches(
        in(PACKAGE + "Server", "handle(Lorg/eclipse/jetty/server/Request;")
            .passing(argument(0))
            .ifPresent(),
        this,
        JettyProbe::unwrap);
    on.resumes(
        in(PACKAGE + "handler.ContextHandler$ScopedContext", "run(Ljava/lang/Runnable;Lorg/")
            .passing(argument(1)),
        JettyProbe::unwrap);
    on.hooks.add(
        in(PACKAGE + "internal.HttpChannelState", "onFailure(")
            .passing(field("_request"), argument(0)),
        (thread, exchange, failure) -> {
          // An idle timeout comes this way too.
          if (failure instanceof EOFException) {
            on.clientLeft(exchange);
          }
          return null;
        });
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getMethod");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(get(exchange, "getHttpURI"), "getPath");
  }

  @Override
  public @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException {
    return get(get(exchange, "getHeaders"), "get", String.class, name);
  }

  @Override
  public @Nullable Object channel(Object exchange) throws ReflectiveOperationException {
    return channelOf(
        get(get(get(exchange, "getConnectionMetaData"), "getConnection"), "getEndPoint"));
  }

  @Override
  public boolean isAnswered(Object exchange, String method) throws ReflectiveOperationException {
    Object response = RESPONSE.read(exchange);
    return response == null
        || Getters.is(response, "hasLastWrite")
        || (Getters.is(response, "isCommitted")
            && Server.isWhole(
                method,
                (Integer) requireNonNull(get(response, "getStatus")),
                LENGTH.number(exchange),
                WRITTEN.number(response)));
  }

  static @Nullable Object channelOf(@Nullable Object endPoint) throws ReflectiveOperationException {
    Object transport = get(endPoint, "getTransport");
    // Under TLS and the PROXY protocol, that is another end point.
    return transport != null && transport.getClass().getName().endsWith("EndPoint")
        ? channelOf(transport)
        : transport;
  }

  private static @Nullable Object unwrap(@Nullable Object request)
      throws ReflectiveOperationException {
    if (request == null || request.getClass().getName().endsWith("$ChannelRequest")) {
      return request;
    }
    for (Class<?> type = request.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(PACKAGE + "Request$Wrapper")) {
        return unwrap(get(request, "getWrapped"));
      }
    }
    return null;
  }
}
