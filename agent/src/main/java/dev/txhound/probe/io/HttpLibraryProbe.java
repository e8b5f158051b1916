package dev.txhound.probe.io;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;
import static dev.txhound.weave.Operand.field;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Endpoints;
import dev.txhound.reflect.FieldReader;
import dev.txhound.targets.Target;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The HTTP clients of OkHttp, Apache, Jetty, Reactor Netty and the AWS SDK. */
final class HttpLibraryProbe {
  private static final FieldReader ROUTE = new FieldReader("route");

  private HttpLibraryProbe() {}

  static void declare(IoHooks io) {
    IoHooks.TargetFinder okHttp =
        (request, none) -> Endpoints.of(get(request, "url"), "host", "port");
    for (String call : List.of("okhttp3.internal.connection.RealCall", "okhttp3.RealCall")) {
      io.add(SEND, in(call, "execute(").passing(field("originalRequest")), okHttp);
      io.addAsynchronous(SEND, in(call, "enqueue(").passing(field("originalRequest")), okHttp);
    }
    io.addAsynchronous(
        SEND,
        in(
                "org.apache.http.impl.nio.client.InternalHttpAsyncClient",
                "execute(Lorg/apache/http/nio/")
            .passing(argument(0)),
        (producer, none) -> apacheHost(get(producer, "getTarget")));
    io.addAsynchronous(
        SEND,
        in("org.apache.hc.client5.http.impl.async.AsyncExecChainElement", "execute(")
            .passing(argument(2)),
        (scope, none) -> apacheHost(get(ROUTE.read(scope), "getTargetHost")));
    io.addAsynchronous(
        SEND,
        in("org.apache.hc.client5.http.impl.async.MinimalHttpAsyncClient", "leaseEndpoint(")
            .passing(argument(0)),
        (host, none) -> apacheHost(host));
    for (String request :
        List.of(
            "org.eclipse.jetty.client.transport.HttpRequest",
            "org.eclipse.jetty.client.HttpRequest")) {
      io.addAsynchronous(
          SEND, in(request, "send("), (self, none) -> Endpoints.of(self, "getHost", "getPort"));
    }
    io.addAsynchronous(
        SEND,
        in("reactor.netty.http.client.HttpConnectionProvider", "acquire(").passing(argument(2)),
        (address, none) ->
            address instanceof Supplier ? Endpoints.of(((Supplier<?>) address).get()) : null);
    io.addAsynchronous(
        SEND,
        in(
                "software.amazon.awssdk.core.internal.http.pipeline.stages.MakeAsyncHttpRequestStage",
                "executeHttpRequest(")
            .passing(argument(0)),
        (request, none) -> Endpoints.of(request, "host", "port"));
  }

  private static @Nullable Target apacheHost(@Nullable Object host)
      throws ReflectiveOperationException {
    return host == null
        ? null
        : Endpoints.of(
            String.valueOf(get(host, "getHostName")),
            (Integer) requireNonNull(get(host, "getPort")),
            get(host, "getSchemeName"));
  }
}
