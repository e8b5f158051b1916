package dev.txhound.instrument.integration.grizzly;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.instrument.probe.server.Server;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Grizzly, alone or beneath GlassFish. Its exchange is its server's request. */
@NullMarked
public final class GrizzlyIntegration implements Integration, Server {
  private static final String SERVER = "org.glassfish.grizzly.http.server.";
  private static final FieldPath CHANNEL = new FieldPath("request.connection.channel");
  private static final FieldPath CLOSER =
      new FieldPath("request.processingState.httpContext.closeable.closeReason.type");
  private static final FieldPath CLOSED = new FieldPath("response.outputBuffer.closed");
  private static final FieldPath FINISHED = new FieldPath("response.outputBuffer.finished");
  private static final FieldPath HEAD = new FieldPath("response.response");
  private static final FieldPath COMMITTED = new FieldPath("isCommitted");
  private static final FieldPath STATUS = new FieldPath("httpStatus.status");
  private static final FieldPath LENGTH = new FieldPath("contentLength");

  @Override
  public void fits(Fit fit) {
    fit.range("Grizzly", "org.glassfish.grizzly:grizzly-framework,grizzly-http,grizzly-http-server")
        .at("2.4.4", "5.0.2");
    fit.reads(
        SERVER + "Request",
        "getMethod()",
        "getRequestURI()",
        "getHeader(String)",
        "request.connection.channel",
        "request.processingState.httpContext.closeable.closeReason.type",
        "response.outputBuffer.closed",
        "response.outputBuffer.finished",
        "response.response.isCommitted",
        "response.response.httpStatus.status",
        "response.response.contentLength");
    fit.texts("REMOTELY");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.MEANS_TO_ANSWER, SERVER + "Response");
  }

  @Override
  public void install(Probes probes) {
    InboundRequests on = probes.requests;

    // It calls the handler itself if it is on a worker already, and otherwise from this task.
    on.dispatches(
        in(SERVER + "HttpHandler", "runService(").passing(argument(0)), this, request -> request);
    on.dispatches(
        in(SERVER + "HttpHandler$1", "run(").passing(field("val$request")),
        this,
        request -> request);
    on.recycles(in(SERVER + "Request", "recycle("));
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getMethod");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getRequestURI");
  }

  @Override
  public @Nullable Object header(Object exchange, String name) throws ReflectiveOperationException {
    return get(exchange, "getHeader", String.class, name);
  }

  @Override
  public @Nullable Object channel(Object exchange) {
    return CHANNEL.read(exchange);
  }

  @Override
  public boolean isAnswered(Object exchange, String method) {
    Object head = HEAD.read(exchange);
    // Grizzly counts no bytes. A body of a known length is taken for sent with its head, since it
    // is better to miss a zombie than to stop work that follows an answer.
    return CLOSED.is(exchange)
        || FINISHED.is(exchange)
        || (COMMITTED.is(head)
            && Server.isWhole(method, STATUS.number(head), LENGTH.number(head), Long.MAX_VALUE));
  }

  @Override
  public boolean isReset(Object exchange) {
    return String.valueOf(CLOSER.read(exchange)).equals("REMOTELY");
  }
}
