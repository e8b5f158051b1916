package dev.txhound.instrument.integration.jdk.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.txhound.analysis.stack.CallStack;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.Hook;
import dev.txhound.instrument.probe.ThreadContext;
import dev.txhound.instrument.probe.call.BlockingClientProbe;
import dev.txhound.instrument.probe.call.OutboundCall;
import dev.txhound.instrument.probe.call.OutboundCalls;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Role;
import dev.txhound.watch.targets.Target;
import dev.txhound.watch.zombie.Cancellations;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Any client that blocks on a socket. Its call is ended by closing that. */
public final class SocketCallProbe {
  /** The local end of the socket over which a thread last sent an HTTP request. */
  private static final ThreadLocal<@Nullable SocketAddress> HTTP_ADDRESS = new ThreadLocal<>();

  private static final int SNIFFED_BYTES = 1024;
  private static final Pattern HTTP_REQUEST = Pattern.compile("[A-Z]{3,7} \\S+ HTTP/1\\.[01]\r\n");

  private final OutboundCalls calls;
  private final Endpoints endpoints;

  public SocketCallProbe(OutboundCalls calls, Endpoints endpoints) {
    this.calls = calls;
    this.endpoints = endpoints;
  }

  public void declare(SocketPoints sockets) {
    Hook<Object, Object> waits = this::waits;
    for (HookPoint<Object, SocketAddress> point : sockets.connects) {
      calls.hooks.add(point, waits, !calls.timesOut);
    }
    for (HookPoint<Object, Void> point : sockets.reads) {
      calls.hooks.add(point, waits, !calls.timesOut);
    }
    if (calls.timesOut) {
      for (HookPoint<Object, byte[]> point : sockets.writes) {
        calls.hooks.add(point, SocketCallProbe::sniff);
      }
    }
  }

  private Hook.@Nullable Exit waits(
      ThreadContext thread, @Nullable Object socket, @Nullable Object address) {
    if (socket == null
        || !calls.areWatchedOn(thread)
        || (socket instanceof SocketChannel && !((SocketChannel) socket).isBlocking())) {
      return null;
    }
    return calls.during(new Waiting(thread, (Closeable) socket, address), true);
  }

  /**
   * Recognises the HTTP of a client that is not listed. One that upgrades becomes something else.
   */
  private static Hook.@Nullable Exit sniff(
      ThreadContext thread, @Nullable Object socket, byte @Nullable [] bytes) {
    if (socket != null && bytes != null && bytes.length > 0 && Character.isUpperCase(bytes[0])) {
      String head = new String(bytes, 0, Math.min(bytes.length, SNIFFED_BYTES), ISO_8859_1);
      if (HTTP_REQUEST.matcher(head).lookingAt()) {
        boolean upgrades = head.toLowerCase(Locale.ROOT).contains("\r\nupgrade:");
        HTTP_ADDRESS.set(upgrades ? null : ((Socket) socket).getLocalSocketAddress());
      }
    }
    return null;
  }

  private final class Waiting extends OutboundCall {
    private final Closeable socket;
    private final @Nullable Object connectingTo;
    private final @Nullable SocketAddress httpAddress;
    private final boolean inLargerCall;

    Waiting(ThreadContext thread, Closeable socket, @Nullable Object connectingTo) {
      super(thread.work());
      this.socket = socket;
      this.connectingTo = connectingTo;
      this.httpAddress = HTTP_ADDRESS.get();
      this.inLargerCall = BlockingClientProbe.isInCall();
    }

    @Override
    protected @Nullable Target target() {
      if (connectingTo != null) {
        return Endpoints.of(connectingTo);
      }
      try {
        return endpoints.peerOf(socket);
      } catch (IOException closedMeanwhile) {
        return null;
      }
    }

    @Override
    protected boolean isAwaited() {
      return !inLargerCall && super.isAwaited();
    }

    @Override
    protected long silentNanos(long nowNanos) {
      return nowNanos - startNanos;
    }

    @Override
    protected boolean isHttp(CallStack stack) {
      return (httpAddress != null
              && socket instanceof Socket
              && httpAddress.equals(((Socket) socket).getLocalSocketAddress()))
          || stack.hasAboveApplication(frame -> frame.has(Role.HTTP_CLIENT));
    }

    @Override
    protected void stop(Cancellations.Reason reason) throws IOException {
      socket.close();
    }
  }
}
