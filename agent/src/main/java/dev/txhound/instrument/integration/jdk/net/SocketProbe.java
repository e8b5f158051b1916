package dev.txhound.instrument.integration.jdk.net;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.config.Operation.CONNECT;
import static dev.txhound.support.config.Operation.RECEIVE;
import static dev.txhound.support.config.Operation.SEND;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.instrument.weave.Operand;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;

/** {@code java.net.Socket}, with TLS, and so every client that blocks on one. */
public final class SocketProbe {
  private SocketProbe() {}

  public static void declare(IoHooks io, SocketPoints sockets, Endpoints endpoints) {
    IoHooks.TargetFinder<Object, Object> peer = (socket, unused) -> endpoints.peerOf(socket);
    IoHooks.TargetFinder<Object, Object> address = (socket, given) -> Endpoints.of(given);
    for (HookPoint<Object, SocketAddress> point : sockets.connects) {
      io.add(CONNECT, point, address);
      io.hearsConnect(point);
    }
    for (HookPoint<Object, byte[]> point : sockets.writes) {
      io.add(SEND, point, peer);
    }
    for (HookPoint<Object, Void> point : sockets.reads) {
      io.add(RECEIVE, point, peer);
      io.hears(point.atEnd(), endpoints::lastPeerOf);
    }
    if (Runtime.version().feature() < 13) {
      io.add(
          RECEIVE,
          in("sun.nio.ch.SocketAdaptor$SocketInputStream", "read(").passing(field("this$0")),
          peer);
    }
    io.hooks.add(
        in("java.net.ServerSocket", "bind(Ljava/net/SocketAddress;I)")
            .passing(Operand.<ServerSocket>self()),
        (thread, server, none) ->
            (result, failure) ->
                endpoints.listeners.bound(requireNonNull(server), server.getLocalSocketAddress()));
    io.hooks.add(
        in("java.net.ServerSocket", "implAccept(Ljava/net/Socket;)")
            .passing(Operand.argument(0, Socket.class)),
        (thread, given, none) ->
            (result, failure) -> {
              Socket socket = requireNonNull(given);
              endpoints.listeners.accepted(
                  socket.getLocalSocketAddress(), socket.getRemoteSocketAddress());
            });
  }
}
