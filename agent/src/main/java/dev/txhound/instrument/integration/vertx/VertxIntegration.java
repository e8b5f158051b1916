package dev.txhound.instrument.integration.vertx;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.config.Operation;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldPath;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Vert.x. Its HTTP client connects and writes on an event loop, so a call is judged before that.
 */
public final class VertxIntegration implements Integration {
  private static final String CLIENT = "io.vertx.core.http.impl.HttpClientImpl";
  private static final FieldPath HOST = new FieldPath("defaultHost");
  private static final FieldPath PORT = new FieldPath("defaultPort");
  private static final FieldPath OWN_HOST = new FieldPath("host");
  private static final FieldPath OWN_PORT = new FieldPath("port");
  private static final FieldPath OLDER_HOST = new FieldPath("options.defaultHost");
  private static final FieldPath OLDER_PORT = new FieldPath("options.defaultPort");

  @Override
  public void fits(Fit fit) {
    String jars = "io.vertx:vertx-core,vertx-web";
    String netty = "io.netty:netty-transport,netty-codec-http:4.1.77.Final";
    fit.range("Vert.x 3", jars, netty).at("3.9.13");
    fit.range("Vert.x", jars, netty)
        .at("4.0.3", "4.1.8", "4.3.1", "4.5.27", "5.0.12", "5.1.6", "5.2.3")
        .before("4.1.8", "PromiseInternal")
        .since("4.5.27", "WorkerTask")
        .before("5.0.12", "RequestImpl.connect(", "RequestImpl.host", "RequestImpl.port")
        .before("5.1.6", "Http1xServerRequest", "Http2ServerRequest", "options.default")
        .since("5.2.3", "HttpServerRequestImpl")
        .since("5.1.6", ".http1.", "HttpClientImpl.default");
    fit.reads(CLIENT, "defaultHost", "defaultPort", "options.defaultHost", "options.defaultPort");
    fit.reads("io.vertx.core.http.RequestOptions", "getHost()", "getPort()");
    fit.reads(
        "io.vertx.core.http.impl.HttpClientRequestImpl",
        "host",
        "port",
        "stream.responseEnded",
        "connection().chctx.executor()",
        "reset(long,Throwable)");
    fit.reads(
        "io.vertx.core.http.HttpServerRequest",
        "method()",
        "path()",
        "getHeader(String)",
        "connection().chctx.channel()");
    fit.reads("io.vertx.core.MultiMap", "get(String)");
    fit.reads("io.vertx.ext.web.impl.HttpServerRequestWrapper", "delegate");
    fit.reads(
        "java.lang.Object",
        "response.written",
        "response.ended",
        "response.headers",
        "response.headersMap",
        "response.bytesWritten",
        "response.stream.bytesWritten",
        "response.headWritten",
        "response.status.code",
        "response.closed",
        "val$promise");
    fit.reads(
        "io.vertx.ext.web.impl.RoutingContextWrapper",
        "request()",
        "inner",
        "currentRoute.path",
        "currentRoute.pattern",
        "currentRoute.exactPath");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.MEANS_TO_ANSWER, "io.vertx.core.http.HttpServerResponse");
  }

  @Override
  public void install(Probes probes) {
    IoHooks io = probes.io;

    // Vert.x 3 has the class without the method.
    io.addAsynchronous(
        Operation.SEND,
        in(CLIENT, "request(Lio/vertx/core/http/RequestOptions;")
            .passing(THIS, argument(0))
            .ifPresent(),
        VertxIntegration::target);
    // In 4.0, a request that is given no options passes that method by.
    io.addAsynchronous(
        Operation.SEND,
        in(
                CLIENT,
                "request(Lio/vertx/core/http/HttpMethod;ILjava/lang/String;Ljava/lang/String;"
                    + "Lio/vertx/core/impl/future/PromiseInternal;")
            .passing(argument(2, String.class), argument(1, Integer.class))
            .ifPresent(),
        (host, port) -> host == null || port == null ? null : new Endpoint(host, null, port));
    // Vert.x 3 sends nothing until the request is written to.
    io.addAsynchronous(
        Operation.SEND,
        in("io.vertx.core.http.impl.HttpClientRequestImpl", "connect(Lio/vertx/core/Handler;")
            .ifPresent(),
        (request, none) -> {
          Object host = OWN_HOST.read(request);
          return host == null
              ? null
              : new Endpoint(host.toString(), null, (int) OWN_PORT.number(request));
        });
    VertxServer.declare(probes.requests);
    RouterProbe.declare(probes.requests);
    WorkerProbe.declare(probes);
  }

  private static Target target(@Nullable Object client, @Nullable Object request)
      throws ReflectiveOperationException {
    Object host =
        Stream.of(get(request, "getHost"), HOST.read(client), OLDER_HOST.read(client))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("unknown");
    Object port =
        Stream.of(get(request, "getPort"), PORT.read(client), OLDER_PORT.read(client))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(80);
    return new Endpoint(host.toString(), null, (Integer) port);
  }
}
