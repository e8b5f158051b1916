package dev.txhound.instrument.probe;

import static java.util.Objects.requireNonNull;

import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldReader;
import dev.txhound.support.reflect.Getters;
import dev.txhound.watch.targets.Endpoint;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.targets.UnixSocket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.Channel;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** Names the far side of a socket, without any lookup. */
public final class Endpoints {
  private static final FieldReader LOCAL = new FieldReader("localAddress");
  private static final FieldReader REMOTE = new FieldReader("remoteAddress");
  private static final FieldReader HOLDER = new FieldReader("holder");
  private static final FieldReader ORIGINAL_NAME = new FieldReader("originalHostName");

  public final Listeners listeners = new Listeners();

  /** Asking a socket takes a system call. */
  private final WeakIdentityMap<Target> peers = new WeakIdentityMap<>();

  public static @Nullable Target of(@Nullable Object socketAddress) {
    if (socketAddress instanceof InetSocketAddress) {
      InetSocketAddress address = (InetSocketAddress) socketAddress;
      return address.isUnresolved()
          ? new Endpoint(address.getHostString(), null, address.getPort())
          : of(address.getAddress(), address.getPort());
    }
    return socketAddress == null ? null : new UnixSocket(socketAddress.toString());
  }

  public static @Nullable Endpoint of(@Nullable URI uri) {
    return uri == null || uri.getHost() == null
        ? null
        : of(uri.getHost(), uri.getPort(), uri.getScheme());
  }

  /** From a library's own type for an address. */
  public static @Nullable Endpoint of(@Nullable Object owner, String hostGetter, String portGetter)
      throws ReflectiveOperationException {
    Object host = Getters.get(owner, hostGetter);
    return host == null
        ? null
        : new Endpoint(
            host.toString(), null, (Integer) requireNonNull(Getters.get(owner, portGetter)));
  }

  public static Endpoint of(String host, int port, @Nullable Object scheme) {
    return new Endpoint(
        host, null, port >= 0 ? port : "https".equalsIgnoreCase(String.valueOf(scheme)) ? 443 : 80);
  }

  /** From {@code host:port}, with or without a scheme. */
  public static Endpoint parse(@Nullable Object hostAndPort, int defaultPort) {
    String text = String.valueOf(hostAndPort).replaceFirst("^\\w+://", "");
    int colon = text.lastIndexOf(':');
    return text.matches(".+:\\d{1,5}")
        ? new Endpoint(text.substring(0, colon), null, Integer.parseInt(text.substring(colon + 1)))
        : new Endpoint(text, null, defaultPort);
  }

  public static Endpoint of(InetAddress address, int port) {
    // The plain name changes when anybody looks the address up in reverse.
    Object name = ORIGINAL_NAME.read(HOLDER.read(address));
    return new Endpoint(name == null ? address.getHostAddress() : name.toString(), address, port);
  }

  /** Of a socket or a socket channel of either kind, and null for anything else. */
  public @Nullable Target peerOf(@Nullable Object connection) throws IOException {
    if (connection instanceof NetworkChannel && !((Channel) connection).isOpen()) {
      throw new ClosedChannelException();
    }
    return lastPeerOf(connection);
  }

  private @Nullable Target askForPeer(@Nullable Object connection) {
    if (connection instanceof Socket) {
      Socket socket = (Socket) connection;
      return ofConnection(socket.getLocalSocketAddress(), socket.getRemoteSocketAddress());
    }
    return connection instanceof SocketChannel || connection instanceof AsynchronousSocketChannel
        ? ofConnection(
            (SocketAddress) LOCAL.read(connection), (SocketAddress) REMOTE.read(connection))
        : null;
  }

  /** The same, also after a channel was closed. */
  public @Nullable Target lastPeerOf(@Nullable Object connection) {
    Target known = peers.get(connection);
    if (known != null) {
      return known;
    }
    Target found = askForPeer(connection);
    if (connection != null && found != null) {
      peers.put(connection, found);
    }
    return found;
  }

  private @Nullable Target ofConnection(
      @Nullable SocketAddress local, @Nullable SocketAddress remote) {
    return listeners.isInbound(local, remote) ? ofInbound(local) : of(remote);
  }

  /** An inbound connection is named by the server's own address, since its clients are endless. */
  public static @Nullable Target ofInbound(@Nullable Object localAddress) {
    Target server = of(localAddress);
    return server instanceof Endpoint ? ((Endpoint) server).asInbound() : server;
  }
}
