package dev.txhound.instrument.integration.ktor;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;

/** Ktor's client on any engine, and its server on Netty and on CIO. */
public final class KtorIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    String jars =
        "io.ktor:ktor-client-core-jvm,ktor-http-jvm,ktor-network-jvm,ktor-utils-jvm,ktor-server-core-jvm,ktor-server-cio-jvm,ktor-server-netty-jvm";
    String netty = "io.netty:netty-transport:4.1.77.Final";
    String coroutines = "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:";
    fit.range("Ktor")
        .in(jars, netty, "io.ktor:ktor-server-host-common-jvm", coroutines + "1.6.1")
        .at("2.0.3", "2.2.4", "2.3.13")
        .in(jars, netty, coroutines + "1.11.0")
        .at("3.0.1", "3.6.1")
        .before("2.2.4", "request.remoteAddress")
        .since("2.2.4", "remoteNetworkAddress", "isSent")
        .before("3.0.1", "Routing.executeResult")
        .since("3.0.1", "RoutingRoot");
    fit.reads(
        "io.ktor.client.request.HttpRequestData",
        "getUrl().getHost()",
        "getUrl().getPort()",
        "getExecutionContext()");
    fit.reads(
        "kotlinx.coroutines.JobSupport",
        "getChildren()",
        "isActive()",
        "cancel(CancellationException)",
        "getState$kotlinx_coroutines_core()");
    fit.reads("java.lang.Iterable", "iterator()");
    fit.texts("$Finishing");
    fit.reads(
        "io.ktor.server.application.ApplicationCall",
        "getRequest().getLocal().getMethod().getValue()",
        "getRequest().getLocal().getUri()",
        "getRequest().getHeaders().get(String)",
        "getResponse().isCommitted()");
    fit.reads("io.ktor.server.engine.BaseApplicationResponse", "isSent");
    fit.reads("io.ktor.server.netty.NettyApplicationCall", "getContext().channel()");
    fit.reads(
        "io.ktor.server.cio.CIOApplicationCall",
        "request.local.remoteNetworkAddress",
        "request.remoteAddress");
    fit.reads(
        "io.ktor.server.cio.backend.ServerIncomingConnection", "getInput()", "getRemoteAddress()");
    fit.reads("io.ktor.server.routing.Route", "getParent().getSelector()");
  }

  @Override
  public void declare(Apis apis) {
    apis.client("io.ktor.client.statement.HttpStatement").methods("execute");
  }

  @Override
  public void install(Probes probes) {
    ClientProbe.declare(probes.io);
    CallProbe.declare(probes.calls);
    ServerProbe.declare(probes.requests);
    RouteProbe.declare(probes.requests.hooks);
  }
}
