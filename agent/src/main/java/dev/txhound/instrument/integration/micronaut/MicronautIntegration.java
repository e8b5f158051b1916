package dev.txhound.instrument.integration.micronaut;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;

/** Micronaut. */
public final class MicronautIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    String jars =
        "io.micronaut:micronaut-aop,micronaut-context,micronaut-core,micronaut-core-reactive,micronaut-router,micronaut-http,micronaut-http-netty,micronaut-http-client,micronaut-http-client-core,micronaut-http-server,micronaut-http-server-netty";
    String netty = "io.netty:netty-transport,netty-codec-http:4.1.77.Final";
    fit.range("Micronaut 3", jars, netty)
        .at("3.5.0", "3.7.0", "3.10.19")
        .since("3.7.0", "ConnectionManager")
        .before("3.7.0", "poolMap");
    fit.range("Micronaut", jars, netty)
        .at("4.0.6", "4.3.14", "4.6.6", "4.7.0", "4.8.0", "4.10.15", "5.0.2", "5.2.24")
        .before("4.3.14", "handleNormal()")
        .since("4.3.14", "handleNormal(L")
        .before("4.7.0", "applyFilterTo", "sendRequestThroughChannel", "FullHttpResponseHandler")
        .since("4.7.0", "Http1ResponseHandler", "NoFilter(Lio/micronaut/http/")
        .before("4.8.0", "NoFilter(Lio/micronaut/http/", "RoutingInBoundHandler$")
        .since("4.8.0", "NoFilter(Lio/micronaut/core/")
        .before("5.0.2", "DefaultHttpClient.sendRequestWith")
        .since("5.0.2", "NettyHttpClient");
    fit.range("Micronaut Data 3", "io.micronaut.data:micronaut-data-tx")
        .at("3.3.0", "3.4.1", "3.10.0")
        .before("3.4.1", "SynchronousTransactionManager.")
        .since("3.4.1", "StateTransactionManager");
    fit.range("Micronaut Data", "io.micronaut.data:micronaut-data-tx").at("4.0.4", "4.14.4");
    fit.range("Micronaut Kafka", "io.micronaut.kafka:micronaut-kafka").at("4.5.5", "5.9.0");
    fit.range("Micronaut RabbitMQ", "io.micronaut.rabbitmq:micronaut-rabbitmq")
        .at("3.1.0", "4.8.0");
    String client = ClientProbe.PACKAGE;
    fit.reads(ClientProbe.CLIENT, "poolMap");
    fit.reads(client + "ConnectionManager$PoolHandle", "channel.pipeline().context(String)");
    fit.reads(client + "Http1ResponseHandler", "state.listener.val$request.getUri()");
    fit.reads(ClientProbe.CLIENT + "$RequestKey", "getHost()", "getPort()");
    fit.reads(
        "io.netty.channel.DefaultChannelHandlerContext",
        "handler",
        "isRemoved()",
        "channel().isActive()",
        "channel().eventLoop()",
        "pipeline().firstContext().close()",
        "pipeline().fireExceptionCaught(Throwable)");
    fit.texts("micronaut-http-response", "micronaut-full-http-response");
    String request = "io.micronaut.http.server.netty.NettyHttpRequest";
    fit.reads(
        request,
        "getMethodName()",
        "getNativeRequest().uri()",
        "getNativeRequest().headers().get(String)",
        "getChannelHandlerContext().channel()");
    fit.reads(request + "$NettyMutableHttpRequest", "this$0");
    fit.reads("io.micronaut.http.HttpRequestWrapper", "delegate");
    fit.reads(
        "io.micronaut.web.router.UriRouteMatch",
        "getRoute().getUriMatchTemplate()",
        "getRouteInfo().getUriMatchTemplate()");
    fit.reads("io.micronaut.transaction.TransactionStatus", "isNewTransaction()");
    fit.reads("io.micronaut.transaction.TransactionDefinition", "getPropagationBehavior()");
    fit.reads("io.micronaut.transaction.impl.InternalTransaction", "getTransactionDefinition()");
    fit.texts("SINGLE_TRANSACTION", "NOT_SUPPORTED");
  }

  @Override
  public void describe(Library library) {
    library.proxies("(.*\\.|)\\$([^.]+?)\\$?Definition(?:\\$.*)?", "$1$2");
    // What implements a declarative client or a repository.
    library.proxies("(.+)\\$Intercepted", "$1");
    library.methods("(.+#)\\$\\$access\\$\\$(.+)", "$1$2");
    library.classes(
        Role.TRANSACTION_INTERCEPTOR,
        "io.micronaut.transaction.interceptor.TransactionalInterceptor");
    library.classes(
        Role.INVOCATION,
        "io.micronaut.aop.InvocationContext",
        "io.micronaut.aop.MethodInvocationContext");
    library.classes(
        Role.LENDS_CONNECTION,
        "io.micronaut.transaction.interceptor.TransactionalInterceptor.intercept");
  }

  @Override
  public void declare(Apis apis) {
    String micronaut = "io.micronaut.";
    apis.mark(
        Mark.TRANSACTIONAL,
        micronaut + "transaction.annotation.",
        "Transactional",
        "TransactionalAdvice",
        "ReadOnly");
    apis.mark(Mark.ASYNCHRONOUS, micronaut, "scheduling.annotation.Async");
    apis.mark(Mark.INTERCEPTS_OWN_CALLS, "", micronaut);
    apis.mark(
        Mark.CLIENT,
        micronaut,
        "http.client.annotation.Client",
        "configuration.kafka.annotation.KafkaClient",
        "rabbitmq.annotation.RabbitClient");
    apis.add(
            Api.Kind.TEMPLATE,
            micronaut + "transaction.(TransactionOperations|SynchronousTransactionManager)")
        .methods("execute(Read|Write)?");
    apis.client(micronaut + "http.client.(Blocking)?HttpClient").methods("exchange|retrieve");
  }

  @Override
  public void install(Probes probes) {
    ClientProbe.declare(probes.io);
    CallProbe.declare(probes);
    new ServerProbe().declare(probes.requests);
    TestTransactionProbe.declare(probes.hooks);
  }
}
