package dev.txhound.instrument.integration.jdk.net;

import static dev.txhound.instrument.integration.jdk.net.SocketPoints.CHANNEL;
import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.CONNECT;
import static dev.txhound.support.config.Operation.RECEIVE;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;

/**
 * Socket channels: blocking, non-blocking and asynchronous. Plain reads are among the socket's
 * points.
 */
public final class ChannelProbe {

  private ChannelProbe() {}

  public static void declare(IoHooks io, Endpoints endpoints) {
    IoHooks.TargetFinder<Object, Object> peer = (channel, none) -> endpoints.peerOf(channel);
    IoHooks.TargetFinder<Object, Object> address = (channel, given) -> Endpoints.of(given);

    io.add(CONNECT, in(CHANNEL, "connect(").passing(THIS, argument(0)), address);
    io.add(SEND, in(CHANNEL, "write("), peer);

    if (Runtime.version().feature() >= 13) {
      io.add(SEND, in(CHANNEL, "blockingWriteFully("), peer);
    }

    io.add(CONNECT, asynchronous("connect(").passing(THIS, argument(0)), address);
    io.add(SEND, asynchronous("write(Z"), peer);
    io.add(RECEIVE, asynchronous("read(Z"), peer);
    io.hears(in(CHANNEL, "finishConnect(").atEnd(), endpoints::lastPeerOf);
    // The thread that has completed a read calls this before the handler.
    io.hears(asynchronous("enableReading(Z").atEnd(), endpoints::lastPeerOf);
    io.add(
        RECEIVE,
        in("sun.nio.ch.PendingFuture", "get(").passing(field("channel")).neverFired(),
        peer);

    Hook<Object, Object> listens =
        (thread, server, none) ->
            (bound, failure) -> {
              if (bound instanceof NetworkChannel && ((NetworkChannel) bound).isOpen()) {
                endpoints.listeners.bound(bound, ((NetworkChannel) bound).getLocalAddress());
              }
            };
    io.hooks.add(in("sun.nio.ch.ServerSocketChannelImpl", "bind("), listens);
    io.hooks.add(
        in("sun.nio.ch.ServerSocketChannelImpl", "accept()"),
        (thread, server, none) ->
            (result, failure) -> {
              if (result != null) {
                SocketChannel channel = (SocketChannel) result;
                endpoints.listeners.accepted(channel.getLocalAddress(), channel.getRemoteAddress());
              }
            });
    io.hooks.add(
        in("sun.nio.ch.AsynchronousServerSocketChannelImpl", "bind(")
            .firedOn("sun.nio.ch.UnixAsynchronousServerSocketChannelImpl"),
        listens);
  }

  private static HookPoint<Object, Void> asynchronous(String method) {
    return in("sun.nio.ch.AsynchronousSocketChannelImpl", method)
        .firedOn("sun.nio.ch.UnixAsynchronousSocketChannelImpl");
  }
}
