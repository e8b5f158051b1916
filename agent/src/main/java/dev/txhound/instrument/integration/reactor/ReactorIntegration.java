package dev.txhound.instrument.integration.reactor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;
import java.util.function.Supplier;

/** Reactor and Reactor Netty. */
public final class ReactorIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Reactor", "io.projectreactor:reactor-core").at("3.4.18", "3.9.0");
    String jars = "io.projectreactor.netty:reactor-netty-core,reactor-netty-http";
    String netty = "io.netty:netty-codec-http,netty-transport:";
    fit.range("Reactor Netty")
        .in(jars, netty + "4.1.77.Final")
        .at("1.0.19")
        .in(jars, netty + "4.2.21.Final")
        .at("1.4.0");
    fit.reads(
        "reactor.netty.http.client.HttpClientOperations",
        "responseState",
        "statusAndHeadersSent",
        "inbound.inboundDone",
        "isInboundDisposed()",
        "isWebsocket()",
        "channel().isActive()",
        "channel().close()",
        "channel().eventLoop()");
    fit.reads(
        "reactor.netty.http.server.HttpServerOperations",
        "statusAndHeadersSent",
        "method()",
        "uri()",
        "requestHeaders()",
        "channel()");
    fit.reads("io.netty.handler.codec.http.HttpHeaders", "get(String)");
    String publisher = "reactor.core.publisher.";
    fit.reads(publisher + "FluxMap$MapSubscriber", "s");
    fit.reads(publisher + "LambdaSubscriber", "subscription");
    fit.reads(publisher + "FluxOperator", "source");
    fit.reads(publisher + "FluxFilterWhen$FluxFilterWhenSubscriber", "upstream");
    fit.texts("[request_received]");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.WAITS_FOR_IO, "reactor.core.publisher.Blocking");
  }

  @Override
  public void declare(Apis apis) {
    apis.mark(Mark.LAZY, "reactor.core.publisher.", "Mono", "Flux");
    apis.add(Api.Kind.WAIT, "reactor.core.publisher.(Mono|Flux)").methods("block\\w*");
    apis.add(Api.Kind.START, "reactor.core.publisher.(Mono|Flux)").methods("subscribe|toFuture");
  }

  @Override
  public void install(Probes probes) {
    probes.io.addAsynchronous(
        SEND,
        in("reactor.netty.http.client.HttpConnectionProvider", "acquire(").passing(argument(2)),
        (address, none) ->
            address instanceof Supplier ? Endpoints.of(((Supplier<?>) address).get()) : null);
    ReactorNettyCallProbe.declare(probes.calls);
    new ReactorNettyServerProbe().declare(probes.requests);
  }
}
