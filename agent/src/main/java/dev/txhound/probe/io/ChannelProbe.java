package dev.txhound.probe.io;

import static dev.txhound.rules.Operation.CONNECT;
import static dev.txhound.rules.Operation.RECEIVE;
import static dev.txhound.rules.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.THIS;
import static dev.txhound.weave.Operand.argument;
import static dev.txhound.weave.Operand.field;

import dev.txhound.probe.Endpoints;
import dev.txhound.probe.Hook;
import dev.txhound.rules.Target;
import dev.txhound.weave.HookPoint;
import java.io.IOException;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** Socket channels: blocking, non-blocking and asynchronous. */
final class ChannelProbe {
  private static final String CHANNEL = "sun.nio.ch.SocketChannelImpl";

  private ChannelProbe() {}

  static void declare(IoHooks io, Endpoints endpoints) {
    IoHooks.TargetFinder peer = (channel, none) -> peer(channel, endpoints);
    IoHooks.TargetFinder address = (channel, given) -> Endpoints.of(given);

    io.add(CONNECT, in(CHANNEL, "connect(").passing(THIS, argument(0)), address);
    io.add(SEND, in(CHANNEL, "write("), peer);
    io.add(RECEIVE, in(CHANNEL, "read("), peer);
    if (Runtime.version().feature() >= 13) {
      io.add(SEND, in(CHANNEL, "blockingWriteFully("), peer);
      io.add(RECEIVE, in(CHANNEL, "blockingRead("), peer);
    }

    io.add(CONNECT, asynchronous("connect(").passing(THIS, argument(0)), address);
    io.add(SEND, asynchronous("write(Z"), peer);
    io.add(RECEIVE, asynchronous("read(Z"), peer);
    io.add(
        RECEIVE,
        in("sun.nio.ch.PendingFuture", "get(").passing(field("channel")).neverFired(),
        peer);

    Hook listens =
        (thread, server, none) ->
            (bound, failure) -> {
              if (bound instanceof NetworkChannel && ((NetworkChannel) bound).isOpen()) {
                endpoints.listensOn(((NetworkChannel) bound).getLocalAddress());
              }
            };
    io.hooks.add(in("sun.nio.ch.ServerSocketChannelImpl", "bind("), listens);
    io.hooks.add(
        in("sun.nio.ch.AsynchronousServerSocketChannelImpl", "bind(")
            .firedOn("sun.nio.ch.UnixAsynchronousServerSocketChannelImpl"),
        listens);
  }

  private static HookPoint asynchronous(String method) {
    return in("sun.nio.ch.AsynchronousSocketChannelImpl", method)
        .firedOn("sun.nio.ch.UnixAsynchronousSocketChannelImpl");
  }

  private static @Nullable Target peer(@Nullable Object subject, Endpoints endpoints)
      throws IOException {
    if (subject instanceof SocketChannel) {
      SocketChannel channel = (SocketChannel) subject;
      return endpoints.ofConnection(channel.getLocalAddress(), channel.getRemoteAddress());
    }
    if (subject instanceof AsynchronousSocketChannel) {
      AsynchronousSocketChannel channel = (AsynchronousSocketChannel) subject;
      return endpoints.ofConnection(channel.getLocalAddress(), channel.getRemoteAddress());
    }
    return null;
  }
}
