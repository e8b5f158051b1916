package dev.txhound.instrument.integration.jdk.net;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;

import dev.txhound.instrument.weave.HookPoint;
import java.net.SocketAddress;
import java.util.List;

/**
 * Where a thread blocks on a socket or a socket channel, which is each hook's subject. The probes
 * of I/O and of zombie calls share these points, so that a read passes one hook.
 */
public final class SocketPoints {
  public static final String CHANNEL = "sun.nio.ch.SocketChannelImpl";
  private static final String CONNECT = "connect(Ljava/net/SocketAddress;I)";

  /** The detail is the address. */
  public final List<HookPoint<Object, SocketAddress>> connects =
      List.of(
          in("java.net.Socket", CONNECT).passing(THIS, argument(0, SocketAddress.class)),
          in("sun.nio.ch.SocketAdaptor", CONNECT).passing(THIS, argument(0, SocketAddress.class)));

  public final List<HookPoint<Object, Void>> reads;

  /** The detail is the buffer. */
  public final List<HookPoint<Object, byte[]>> writes;

  public SocketPoints() {
    // Above the encryption, so that a blocked write leaves the session whole.
    HookPoint<Object, byte[]> tlsWrite =
        in("sun.security.ssl.SSLSocketImpl$AppOutputStream", "write([BII)")
            .passing(field("this$0"), argument(0, byte[].class));
    if (Runtime.version().feature() >= 13) {
      reads =
          List.of(
              in("java.net.Socket$SocketInputStream", "read([BII)").passing(field("parent")),
              in(CHANNEL, "read(", "blockingRead("));
      writes =
          List.of(
              in("java.net.Socket$SocketOutputStream", "write([BII)")
                  .passing(field("parent"), argument(0, byte[].class)),
              tlsWrite);
    } else {
      reads =
          List.of(
              in("java.net.SocketInputStream", "read([BIII)").passing(field("socket")),
              in(CHANNEL, "read("));
      writes =
          List.of(
              in("java.net.SocketOutputStream", "socketWrite(")
                  .passing(field("socket"), argument(0, byte[].class)),
              tlsWrite);
    }
  }
}
