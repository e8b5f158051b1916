package dev.txhound.instrument.integration.apachehttp;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.SEND;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.watch.targets.Target;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Apache HttpClient 4 and 5. */
@NullMarked
public final class ApacheHttpIntegration implements Integration {
  private static final FieldReader ROUTE = new FieldReader("route");

  @Override
  public void fits(Fit fit) {
    String v4 = "org.apache.httpcomponents:";
    fit.range("Apache HttpClient 4")
        .in(
            v4 + "httpclient,fluent-hc",
            v4 + "httpcore,httpcore-nio:4.4.15",
            v4 + "httpasyncclient:4.1.5")
        .at("4.5.13")
        .in(
            v4 + "httpclient,fluent-hc",
            v4 + "httpcore,httpcore-nio:4.4.16",
            v4 + "httpasyncclient:4.1.5")
        .at("4.5.14");
    String client = "org.apache.httpcomponents.client5:httpclient5,httpclient5-fluent";
    String core = "org.apache.httpcomponents.core5:httpcore5";
    fit.range("Apache HttpClient 5")
        .in(client, core)
        .at("5.0.4")
        .in(client, core + ":5.4.4")
        .at("5.6.5");
    fit.reads("org.apache.http.nio.protocol.HttpAsyncRequestProducer", "getTarget()");
    fit.reads("org.apache.hc.client5.http.async.AsyncExecChain$Scope", "route.getTargetHost()");
    for (String host : List.of("org.apache.http.HttpHost", "org.apache.hc.core5.http.HttpHost")) {
      fit.reads(host, "getHostName()", "getPort()", "getSchemeName()");
    }
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
    library.is(Role.HTTP_CLIENT);
  }

  @Override
  public void declare(Apis apis) {
    apis.client("org.apache.http.[\\w.]*\\.(Closeable|Default)?Http(Async)?Client")
        .methods("execute\\w*")
        .named("org.apache.http.HttpClient");
    apis.client("org.apache.hc.client5.http.[\\w.]*\\.(Closeable)?Http(Async)?Client")
        .methods("execute\\w*")
        .named("org.apache.hc.client5.http.HttpClient");
    apis.client("org.apache.(http.client|hc.client5.http).fluent.(Request|Executor)")
        .methods("execute");
  }

  @Override
  public void install(Probes probes) {
    probes.io.addAsynchronous(
        SEND,
        in(
                "org.apache.http.impl.nio.client.InternalHttpAsyncClient",
                "execute(Lorg/apache/http/nio/")
            .passing(argument(0)),
        (producer, none) -> target(get(producer, "getTarget")));
    probes.io.addAsynchronous(
        SEND,
        in("org.apache.hc.client5.http.impl.async.AsyncExecChainElement", "execute(")
            .passing(argument(2)),
        (scope, none) -> target(get(ROUTE.read(scope), "getTargetHost")));
    probes.io.addAsynchronous(
        SEND,
        in("org.apache.hc.client5.http.impl.async.MinimalHttpAsyncClient", "leaseEndpoint(")
            .passing(argument(0)),
        (host, none) -> target(host));
    for (String future :
        List.of(
            "org.apache.http.concurrent.BasicFuture",
            "org.apache.hc.core5.concurrent.BasicFuture")) {
      probes.work.wakes.signals(in(future, "completed(", "failed("));
    }
  }

  private static @Nullable Target target(@Nullable Object host)
      throws ReflectiveOperationException {
    return host == null
        ? null
        : Endpoints.of(
            String.valueOf(get(host, "getHostName")),
            (Integer) requireNonNull(get(host, "getPort")),
            get(host, "getSchemeName"));
  }
}
