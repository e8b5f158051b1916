package dev.txhound.instrument.integration.netty;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.CONNECT;
import static dev.txhound.support.config.Operation.SEND;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.Operand;
import dev.txhound.support.library.Fit;
import dev.txhound.watch.targets.Target;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Netty. Native transports pass the JDK by, so these hooks are all that is seen of them. */
public final class NettyIntegration implements Integration {

  @Override
  public void fits(Fit fit) {
    fit.range("Netty", "io.netty:netty-common,netty-transport,netty-codec-http")
        .at("4.0.56.Final", "4.1.77.Final", "4.2.21.Final");
    fit.reads("io.netty.channel.DefaultChannelPipeline", "channel()");
    fit.reads("io.netty.channel.AbstractChannelHandlerContext", "channel()");
    fit.reads(
        "io.netty.channel.Channel", "remoteAddress()", "localAddress()", "parent()", "isActive()");
    fit.reads("io.netty.channel.nio.AbstractNioChannel", "ch", "parent");
  }

  @Override
  public void install(Probes probes) {
    IoHooks io = probes.io;

    io.hears(
        in("io.netty.channel.DefaultChannelPipeline", "fireChannelRead(")
            .passing(Operand.THIS, argument(0)),
        pipeline -> peerOf(get(pipeline, "channel")));
    probes
        .hooks
        .findingNoViolation()
        .add(
            in("io.netty.handler.codec.http.HttpRequestDecoder", "createMessage("),
            (thread, decoder, none) -> {
              probes.rules.blindSpots.bareRequest();
              return null;
            });
    String promise = "io.netty.util.concurrent.DefaultPromise";
    probes.work.wakes.signals(in(promise, "setSuccess0(", "setFailure0("));
    probes.work.wakes.callsBack(in(promise, "addListener("));
    probes.work.waits.awaits(in(promise, "await(", "awaitUninterruptibly("));

    String bootstrap = "io.netty.bootstrap.Bootstrap";
    for (HookPoint<Object, Void> connect :
        List.of(
            in(bootstrap, "connect(Ljava/net/SocketAddress;").passing(argument(0)),
            in(bootstrap, "connect()").passing(field("remoteAddress")))) {
      io.addAsynchronous(
          CONNECT,
          connect,
          (address, none) -> address instanceof InetSocketAddress ? Endpoints.of(address) : null);
    }
    io.addAsynchronous(
        SEND,
        in("io.netty.channel.AbstractChannelHandlerContext", "write(Ljava/lang/Object;Z"),
        (context, none) -> peerOf(get(context, "channel")));
  }

  /** For the libraries that build on Netty too. */
  public static @Nullable Target peerOf(@Nullable Object channel)
      throws ReflectiveOperationException {
    Object remote = get(channel, "remoteAddress");
    if (!(remote instanceof InetSocketAddress)) {
      return null;
    }
    return isServer(get(channel, "parent"))
        ? Endpoints.ofInbound(get(channel, "localAddress"))
        : Endpoints.of(remote);
  }

  /** An HTTP/2 stream has a parent too, but that one has a peer. */
  private static boolean isServer(@Nullable Object channel) throws ReflectiveOperationException {
    return channel != null
        && (get(channel, "remoteAddress") == null || isServer(get(channel, "parent")));
  }
}
