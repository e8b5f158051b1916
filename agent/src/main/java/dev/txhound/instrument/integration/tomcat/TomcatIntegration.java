package dev.txhound.instrument.integration.tomcat;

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

/** Tomcat, whose exchange is the request of its Coyote connector. */
@NullMarked
public final class TomcatIntegration implements Integration, Server {
  private static final FieldPath EXCHANGE = new FieldPath("coyoteRequest");
  private static final FieldPath CHANNEL = new FieldPath("hook.socketWrapper.socket.sc");
  private static final FieldPath RESPONSE = new FieldPath("response");
  private static final FieldPath COMMITTED = new FieldPath("committed");
  private static final FieldPath STATUS = new FieldPath("status");
  private static final FieldPath LENGTH = new FieldPath("contentLength");
  private static final FieldPath WRITTEN = new FieldPath("contentWritten");
  private static final FieldPath CLOSED = new FieldPath("response.outputBuffer.closed");

  @Override
  public void fits(Fit fit) {
    fit.range("Tomcat", "org.apache.tomcat.embed:tomcat-embed-core").at("9.0.63", "11.0.29");
    fit.reads(
        "org.apache.catalina.connector.Request",
        "coyoteRequest",
        "getMethod()",
        "getRequestURI()",
        "response.outputBuffer.closed");
    fit.reads("org.apache.catalina.core.AsyncContextImpl$RunnableWrapper", "coyoteRequest");
    fit.reads(
        "org.apache.coyote.Request",
        "getHeader(String)",
        "getNote(int)",
        "hook.socketWrapper.socket.sc",
        "response.committed",
        "response.status",
        "response.contentLength",
        "response.contentWritten");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.LOGGING, "org.apache.juli.");
  }

  @Override
  public void install(Probes probes) {
    InboundRequests on = probes.requests;

    // By now the path is parsed. Asking for it earlier would change how Tomcat decodes it.
    on.dispatches(
        in("org.apache.catalina.core.StandardEngineValve", "invoke(").passing(argument(0)),
        this,
        EXCHANGE::read);
    on.resumes(
        in("org.apache.catalina.core.AsyncContextImpl$RunnableWrapper", "run("), EXCHANGE::read);
    on.recycles(in("org.apache.coyote.Request", "recycle("));
    on.hooks.add(
        in("org.apache.coyote.http2.Stream", "receiveReset(").passing(field("coyoteRequest")),
        (thread, exchange, none) -> {
          on.clientLeft(exchange);
          return null;
        });
  }

  @Override
  public @Nullable Object method(Object exchange) throws ReflectiveOperationException {
    return get(facade(exchange), "getMethod");
  }

  @Override
  public @Nullable Object path(Object exchange) throws ReflectiveOperationException {
    return get(facade(exchange), "getRequestURI");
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
  public boolean isAnswered(Object exchange, String method) throws ReflectiveOperationException {
    Object response = RESPONSE.read(exchange);
    return CLOSED.is(facade(exchange))
        || (COMMITTED.is(response)
            && Server.isWhole(
                method,
                STATUS.number(response),
                LENGTH.number(response),
                WRITTEN.number(response)));
  }

  /** The servlet request, which Catalina keeps in a note. */
  private static @Nullable Object facade(Object exchange) throws ReflectiveOperationException {
    return get(exchange, "getNote", int.class, 1);
  }
}
