package dev.txhound.instrument.integration.jdk.net;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.support.config.Operation.RECEIVE;
import static dev.txhound.support.config.Operation.SEND;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.config.Operation;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.verdict.HoldIo;
import dev.txhound.watch.wait.Trail;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.SocketAddress;
import java.nio.channels.DatagramChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UDP, through sockets and channels. */
public final class DatagramProbe {
  private static final String CHANNEL = "sun.nio.ch.DatagramChannelImpl";

  private DatagramProbe() {}

  public static void declare(IoHooks io) {
    for (String socket : List.of("java.net.DatagramSocket", "sun.nio.ch.DatagramSocketAdaptor")) {
      add(io, SEND, in(socket, "send(Ljava/net/DatagramPacket;)").passing(THIS, argument(0)));
      add(io, RECEIVE, in(socket, "receive(Ljava/net/DatagramPacket;)"));
    }
    add(io, SEND, in(CHANNEL, "send(Ljava/nio/ByteBuffer;").passing(THIS, argument(1)));
    add(io, SEND, in(CHANNEL, "write("));
    Trail.Finder peer = read -> Endpoints.of(socketOf(read).getRemoteSocketAddress());
    io.hears(in("java.net.DatagramSocket", "receive(Ljava/net/DatagramPacket;)").atEnd(), peer);
    io.hears(in(CHANNEL, "receive(Ljava/nio/ByteBuffer;)", "read(").atEnd(), peer);
    add(io, RECEIVE, in(CHANNEL, "receive(Ljava/nio/ByteBuffer;)", "read("));
  }

  private static void add(IoHooks io, Operation operation, HookPoint<?, ?> point) {
    io.hooks.addForWork(
        point,
        (thread, subject, destination) -> {
          HoldIo holdIo = io.holdIo(thread, operation);
          if (holdIo == null || subject == null) {
            return null;
          }
          DatagramSocket socket = socketOf(subject);
          Target target = target(socket, destination);
          // An answer names no sender beforehand, so it is matched to its question by the socket.
          return target == null
              ? null
              : thread.io.time(
                  io.judge.judge(holdIo, operation, target, System.identityHashCode(socket)), null);
        });
  }

  private static @Nullable Target target(DatagramSocket socket, @Nullable Object destination) {
    if (destination instanceof DatagramPacket
        && ((DatagramPacket) destination).getAddress() != null) {
      DatagramPacket packet = (DatagramPacket) destination;
      return Endpoints.of(packet.getAddress(), packet.getPort());
    }
    if (destination instanceof SocketAddress) {
      return Endpoints.of(destination);
    }
    return Endpoints.of(
        socket.isConnected() ? socket.getRemoteSocketAddress() : socket.getLocalSocketAddress());
  }

  private static DatagramSocket socketOf(Object socketOrChannel) {
    return socketOrChannel instanceof DatagramChannel
        ? ((DatagramChannel) socketOrChannel).socket()
        : (DatagramSocket) socketOrChannel;
  }
}
