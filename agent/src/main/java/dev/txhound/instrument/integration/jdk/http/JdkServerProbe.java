package dev.txhound.instrument.integration.jdk.http;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.reflect.FieldPath;
import org.jspecify.annotations.Nullable;

/** The JDK's own HTTP server. */
public final class JdkServerProbe implements Server {
  private static final FieldPath EXCHANGE = new FieldPath("impl");
  private static final FieldPath CHANNEL = new FieldPath("connection.chan");
  private static final FieldPath CLOSED = new FieldPath("closed");
  private static final FieldPath SENT_HEAD = new FieldPath("sentHeaders");
  private static final FieldPath BODY_CLOSED = new FieldPath("uos_orig.wrapped.closed");
  private static final FieldPath BODY_REMAINING = new FieldPath("uos_orig.wrapped.remaining");

  public void declare(InboundRequests on) {
    on.dispatches(
        in("com.sun.net.httpserver.Filter$Chain", "doFilter(").passing(argument(0)),
        this,
        given ->
            given != null && given.getClass().getName().startsWith("sun.net.httpserver.")
                ? EXCHANGE.read(given)
                : null);
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getRequestMethod");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(get(exchange, "getRequestURI"), "getPath");
  }

  @Override
  public @Nullable String mapping(Object exchange) throws ReflectiveOperationException {
    Object path = get(get(exchange, "getHttpContext"), "getPath");
    return path == null || path.equals("/") ? null : path.toString();
  }

  @Override
  public @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException {
    return get(get(exchange, "getRequestHeaders"), "getFirst", String.class, name);
  }

  @Override
  public @Nullable Object channel(Object exchange) {
    return CHANNEL.read(exchange);
  }

  @Override
  public boolean isAnswered(Object exchange, String method) {
    return CLOSED.is(exchange)
        || (SENT_HEAD.is(exchange)
            && (BODY_CLOSED.is(exchange) || BODY_REMAINING.number(exchange) == 0));
  }
}
