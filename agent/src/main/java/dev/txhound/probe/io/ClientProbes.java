package dev.txhound.probe.io;

import static dev.txhound.probe.Getters.get;
import static dev.txhound.targets.Operation.CONNECT;
import static dev.txhound.targets.Operation.RECEIVE;
import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;
import static dev.txhound.weave.Operand.field;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Endpoints;
import dev.txhound.probe.FieldReader;
import dev.txhound.targets.Endpoint;
import dev.txhound.targets.Target;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Clients that move their bytes on other threads, or that buffer or share a connection so that
 * blocking at the socket would be too late. Each is hooked where the caller's thread enters it.
 */
final class ClientProbes {
  private static final FieldReader CHANNEL_TRANSPORTS = new FieldReader("originalTransportFactory");
  private static final FieldReader ROUTE = new FieldReader("route");
  private static final FieldReader RABBIT_CONNECTION = new FieldReader("_connection");

  private ClientProbes() {}

  static void declare(IoHooks io, Endpoints endpoints) {
    declareHttp(io);
    declareNetty(io);
    declareGrpc(io);
    declareBrokers(io);
    io.add(
        SEND,
        in("redis.clients.jedis.Connection", "sendCommand(").passing(field("socket")),
        (socket, none) -> endpoints.peerOf(socket));
  }

  private static void declareHttp(IoHooks io) {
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
        in(
                "org.apache.hc.client5.http.impl.async.InternalAbstractHttpAsyncClient",
                "executeImmediate(")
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

  /** Native transports pass the JDK by, so these are all that is seen of them. */
  private static void declareNetty(IoHooks io) {
    IoHooks.TargetFinder peer =
        (channel, none) -> {
          Object remote = get(channel, "remoteAddress");
          if (!(remote instanceof InetSocketAddress)) {
            return null;
          }
          return isServer(get(channel, "parent"))
              ? Endpoints.ofInbound(get(channel, "localAddress"))
              : Endpoints.of(remote);
        };
    io.addAsynchronous(
        CONNECT,
        in("io.netty.bootstrap.Bootstrap", "doResolveAndConnect(").passing(argument(0)),
        (address, none) -> address instanceof InetSocketAddress ? Endpoints.of(address) : null);
    io.addAsynchronous(
        SEND,
        in("io.netty.channel.AbstractChannelHandlerContext", "write(Ljava/lang/Object;Z"),
        (context, none) -> peer.find(get(context, "channel"), null));
    io.addAsynchronous(
        SEND,
        in("io.lettuce.core.protocol.DefaultEndpoint", "write(").passing(field("channel")),
        peer);
  }

  /** An HTTP/2 stream has a parent too, but that one has a peer. */
  private static boolean isServer(@Nullable Object channel) throws ReflectiveOperationException {
    return channel != null
        && (get(channel, "remoteAddress") == null || isServer(get(channel, "parent")));
  }

  private static void declareGrpc(IoHooks io) {
    FieldReader delegate = new FieldReader("delegate");
    io.addAsynchronous(
        SEND,
        in("io.grpc.internal.ManagedChannelImpl$RealChannel", "newCall(")
            .passing(field("authority"), field("this$0")),
        (authority, channel) -> {
          Object transports = CHANNEL_TRANSPORTS.read(channel);
          boolean inProcess =
              Stream.of(transports, delegate.read(transports))
                  .anyMatch(one -> one != null && one.getClass().getName().contains("InProcess"));
          return inProcess ? null : parse(authority, 443);
        });
  }

  private static void declareBrokers(IoHooks io) {
    String producer = "org.apache.kafka.clients.producer.KafkaProducer";
    IoHooks.TargetFinder firstBroker =
        (config, none) -> {
          Object servers =
              ((Map<?, ?>) requireNonNull(get(config, "values"))).get("bootstrap.servers");
          return servers instanceof List && !((List<?>) servers).isEmpty()
              ? parse(((List<?>) servers).get(0), 9092)
              : null;
        };
    io.addAsynchronous(SEND, in(producer, "doSend(").passing(field("producerConfig")), firstBroker);
    io.add(
        RECEIVE,
        in(producer, "flush(", "commitTransaction(").passing(field("producerConfig")),
        firstBroker);

    IoHooks.TargetFinder rabbit =
        (channel, none) -> {
          Object connection = RABBIT_CONNECTION.read(channel);
          Object address = get(connection, "getAddress");
          return address == null
              ? null
              : Endpoints.of(
                  (InetAddress) address, (Integer) requireNonNull(get(connection, "getPort")));
        };
    io.add(
        SEND,
        in("com.rabbitmq.client.impl.AMQChannel", "exnWrappingRpc(", "privateRpc(", "transmit("),
        rabbit);
    io.add(SEND, in("com.rabbitmq.client.impl.ChannelN", "basicPublish("), rabbit);
    io.add(RECEIVE, in("com.rabbitmq.client.impl.ChannelN", "waitForConfirms("), rabbit);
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

  private static Target parse(@Nullable Object hostAndPort, int defaultPort) {
    String text = String.valueOf(hostAndPort).replaceFirst("^\\w+://", "");
    int colon = text.lastIndexOf(':');
    return text.matches(".+:\\d{1,5}")
        ? new Endpoint(text.substring(0, colon), null, Integer.parseInt(text.substring(colon + 1)))
        : new Endpoint(text, null, defaultPort);
  }
}
