package dev.txhound.instrument.integration.vertx;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.netty.NettyServer;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.FieldReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Vert.x's HTTP server. Its exchange is its own request, beneath whatever wraps that. */
public final class VertxServer extends NettyServer {
  private static final VertxServer SERVER = new VertxServer();
  private static final String HTTP = "io.vertx.core.http.impl.";
  private static final FieldReader WRAPPED = new FieldReader("delegate");
  private static final FieldReader PIPELINE = new FieldReader("chctx");

  // The response's getters take the connection's lock. HTTP/1 and HTTP/2 have a field each.
  private static final FieldPath WRITTEN = new FieldPath("response.written");
  private static final FieldPath ENDED = new FieldPath("response.ended");
  private static final FieldPath HEADERS = new FieldPath("response.headers");
  private static final FieldPath STREAM_HEADERS = new FieldPath("response.headersMap");
  private static final FieldPath BYTES = new FieldPath("response.bytesWritten");
  private static final FieldPath STREAM_BYTES = new FieldPath("response.stream.bytesWritten");
  private static final FieldPath BEGUN = new FieldPath("response.headWritten");
  private static final FieldPath STATUS = new FieldPath("response.status.code");
  private static final FieldPath CLOSED = new FieldPath("response.closed");

  private VertxServer() {}

  static void declare(InboundRequests on) {
    // Each of these classes is only in some versions.
    for (HookPoint<Object, Void> begins :
        List.of(
            in(HTTP + "WebSocketRequestHandler", "handle(Lio/vertx/core/http/HttpServerRequest;")
                .passing(argument(0)),
            in(HTTP + "Http1xServerRequestHandler", "handle(Lio/vertx/core/http/HttpServerRequest;")
                .passing(argument(0)),
            in(
                    HTTP + "http1.Http1ServerRequestHandler",
                    "handle(Lio/vertx/core/http/HttpServerRequest;")
                .passing(argument(0)),
            in(HTTP + "Http2ServerRequest", "dispatch("))) {
      dispatches(on, begins.ifPresent(), request -> request);
    }
    // A handler that needs the body goes on from here.
    for (HookPoint<Object, Void> bodyEnds :
        List.of(
            in(HTTP + "HttpServerRequestImpl", "onEnd(", "handleEnd(Ljava/lang/Void;"),
            in(HTTP + "Http1xServerRequest", "onEnd(", "handleEnd()"),
            in(HTTP + "http1.Http1ServerRequest", "onEnd(", "handleEnd()"),
            in(HTTP + "Http2ServerRequest", "handleEnd("))) {
      on.resumes(bodyEnds.ifPresent(), request -> request);
    }
  }

  /** For the frameworks that build on it too. The finder gives an {@code HttpServerRequest}. */
  public static void dispatches(
      InboundRequests on, HookPoint<Object, Void> point, InboundRequests.Finder finder) {
    on.dispatches(point, SERVER, subject -> unwrap(finder.find(subject)));
  }

  /** Null for a request that no server made, such as a test's mock. */
  private static @Nullable Object unwrap(@Nullable Object request) {
    if (request == null) {
      return null;
    }
    Object wrapped = WRAPPED.read(request);
    if (wrapped != null) {
      return unwrap(wrapped);
    }
    return request.getClass().getName().startsWith(HTTP) ? request : null;
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "method");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "path");
  }

  @Override
  public @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException {
    return get(exchange, "getHeader", String.class, name);
  }

  @Override
  protected @Nullable Object nettyChannel(Object exchange) throws ReflectiveOperationException {
    return get(PIPELINE.read(get(exchange, "connection")), "channel");
  }

  @Override
  public boolean isAnswered(Object exchange, String method) throws ReflectiveOperationException {
    return WRITTEN.is(exchange)
        || ENDED.is(exchange)
        || (BEGUN.is(exchange)
            && Server.isWhole(
                method,
                STATUS.number(exchange),
                contentLength(exchange),
                Math.max(BYTES.number(exchange), STREAM_BYTES.number(exchange))));
  }

  private static long contentLength(Object exchange) throws ReflectiveOperationException {
    // HTTP/2 has both fields, and makes this one when the application first asks for it.
    Object headers = STREAM_HEADERS.read(exchange);
    if (headers == null && BYTES.read(exchange) != null) {
      headers = HEADERS.read(exchange);
    }
    String length = Objects.toString(get(headers, "get", String.class, "content-length"), "");
    return length.matches("\\d{1,18}") ? Long.parseLong(length) : -1;
  }

  /** A stream has no channel of its own here, so its reset shows only in the response. */
  @Override
  public boolean isReset(Object exchange) throws ReflectiveOperationException {
    return CLOSED.is(exchange) || super.isReset(exchange);
  }
}
