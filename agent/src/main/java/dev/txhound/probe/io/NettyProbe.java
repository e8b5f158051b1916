package dev.txhound.probe.io;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.targets.Operation.CONNECT;
import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.argument;
import static dev.txhound.weave.Operand.field;

import dev.txhound.probe.Endpoints;
import dev.txhound.weave.HookPoint;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Netty and Lettuce. Native transports pass the JDK by, so these hooks are all that is seen of
 * them.
 */
final class NettyProbe {

  private NettyProbe() {}

  static void declare(IoHooks io) {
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
    String bootstrap = "io.netty.bootstrap.Bootstrap";
    for (HookPoint connect :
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
}
