package dev.txhound.probe.io;

import static dev.txhound.rules.Operation.CONNECT;
import static dev.txhound.rules.Operation.RECEIVE;
import static dev.txhound.rules.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.THIS;
import static dev.txhound.weave.Operand.argument;
import static dev.txhound.weave.Operand.field;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Endpoints;
import java.net.ServerSocket;
import java.net.Socket;

/** {@code java.net.Socket}, with TLS, and so every client that blocks on one. */
final class SocketProbe {
  static final String CONNECT_WITH_TIMEOUT = "connect(Ljava/net/SocketAddress;I)";

  private SocketProbe() {}

  static void declare(IoHooks io, Endpoints endpoints) {
    IoHooks.TargetFinder peer = (socket, none) -> endpoints.peerOf((Socket) socket);
    IoHooks.TargetFinder address = (socket, given) -> Endpoints.of(given);

    io.add(
        CONNECT, in("java.net.Socket", CONNECT_WITH_TIMEOUT).passing(THIS, argument(0)), address);
    io.add(
        CONNECT,
        in("sun.nio.ch.SocketAdaptor", CONNECT_WITH_TIMEOUT).passing(THIS, argument(0)),
        address);
    if (Runtime.version().feature() >= 13) {
      io.add(
          SEND,
          in("java.net.Socket$SocketOutputStream", "write([BII)").passing(field("parent")),
          peer);
      io.add(
          RECEIVE,
          in("java.net.Socket$SocketInputStream", "read([BII)").passing(field("parent")),
          peer);
    } else {
      io.add(
          SEND, in("java.net.SocketOutputStream", "socketWrite(").passing(field("socket")), peer);
      io.add(
          RECEIVE, in("java.net.SocketInputStream", "read([BIII)").passing(field("socket")), peer);
      io.add(
          RECEIVE,
          in("sun.nio.ch.SocketAdaptor$SocketInputStream", "read(").passing(field("this$0")),
          peer);
    }
    // Above the encryption, so that a blocked write leaves the session whole.
    io.add(
        SEND,
        in("sun.security.ssl.SSLSocketImpl$AppOutputStream", "write([BII)")
            .passing(field("this$0")),
        peer);

    io.hooks.add(
        in("java.net.ServerSocket", "bind(Ljava/net/SocketAddress;I)"),
        (thread, server, none) ->
            (result, failure) ->
                endpoints.listensOn(
                    ((ServerSocket) requireNonNull(server)).getLocalSocketAddress()));
  }
}
