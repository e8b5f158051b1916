package dev.txhound.instrument.integration.undertow;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.support.reflect.Getters;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Undertow. */
@NullMarked
public final class UndertowIntegration implements Integration, Server {
  private static final FieldPath CONNECTION = new FieldPath("connection.channel");
  private static final FieldPath PLAIN = new FieldPath("conduit.socketChannel");
  private static final FieldPath BENEATH_TLS = new FieldPath("delegate.conduit.socketChannel");
  private static final FieldPath MULTIPLEXED = new FieldPath("channel");
  private static final FieldPath RESET = new FieldPath("connection.responseChannel.reset");

  @Override
  public void fits(Fit fit) {
    String xnio = "org.jboss.xnio:xnio-api,xnio-nio:";
    fit.range("Undertow")
        .in("io.undertow:undertow-core", xnio + "3.8.7.Final")
        .at("2.2.17.Final")
        .in("io.undertow:undertow-core", xnio + "3.8.16.Final")
        .at("2.4.4.Final");
    fit.range("Undertow's servlets", "io.undertow:undertow-servlet")
        .at("2.2.17.Final", "2.3.27.Final");
    fit.reads(
        "io.undertow.server.HttpServerExchange",
        "getRequestMethod()",
        "getRequestPath()",
        "getRequestHeaders().getFirst(String)",
        "isResponseStarted()",
        "isResponseComplete()",
        "getStatusCode()",
        "getResponseContentLength()",
        "getResponseBytesSent()",
        "connection.responseChannel.reset",
        "connection.channel.conduit.socketChannel",
        "connection.channel.delegate.conduit.socketChannel",
        "connection.channel.channel.conduit.socketChannel");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.MEANS_TO_ANSWER, "io.undertow.server.HttpServerExchange");
  }

  @Override
  public void install(Probes probes) {
    InboundRequests on = probes.requests;

    on.dispatches(
        in("io.undertow.server.Connectors", "executeRootHandler(").passing(argument(1)),
        this,
        exchange -> exchange);
    on.resumes(
        in("io.undertow.servlet.spec.ServletContextImpl", "invokeRunnable(").passing(argument(0)),
        exchange -> exchange);
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getRequestMethod");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getRequestPath");
  }

  @Override
  public @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException {
    return get(get(exchange, "getRequestHeaders"), "getFirst", String.class, name);
  }

  @Override
  public @Nullable Object channel(Object exchange) {
    Object connection = CONNECTION.read(exchange);
    return Stream.of(connection, MULTIPLEXED.read(connection))
        .flatMap(stream -> Stream.of(PLAIN.read(stream), BENEATH_TLS.read(stream)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Override
  public boolean isAnswered(Object exchange, String method)
      throws
          ReflectiveOperationException { // A reset ends the exchange too, but with no answer begun.
    return Getters.is(exchange, "isResponseStarted")
        && (Getters.is(exchange, "isResponseComplete")
            || Server.isWhole(
                method,
                number(exchange, "getStatusCode"),
                number(exchange, "getResponseContentLength"),
                number(exchange, "getResponseBytesSent")));
  }

  @Override
  public boolean isReset(Object exchange) {
    return RESET.is(exchange);
  }

  private static long number(Object exchange, String getter) throws ReflectiveOperationException {
    return ((Number) requireNonNull(get(exchange, getter))).longValue();
  }
}
