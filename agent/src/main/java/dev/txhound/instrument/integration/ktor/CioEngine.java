package dev.txhound.instrument.integration.ktor;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.argument;
import static dev.txhound.instrument.weave.Operand.field;
import static dev.txhound.support.reflect.Getters.get;

import dev.txhound.instrument.probe.server.InboundRequests;
import dev.txhound.support.WeakIdentityMap;
import dev.txhound.support.reflect.FieldPath;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Ktor's own server. A call has nothing of its socket but the object for the client's address. */
final class CioEngine implements Engine {
  static final String PACKAGE = "io.ktor.server.cio.";
  private static final FieldPath CLIENT = new FieldPath("request.local.remoteNetworkAddress");
  private static final FieldPath OLDER_CLIENT = new FieldPath("request.remoteAddress");

  /** By its input at first, and then by that address, which the socket itself may hold. */
  private final WeakIdentityMap<WeakReference<Object>> sockets = new WeakIdentityMap<>();

  CioEngine(InboundRequests requests) {
    requests.hooks.add(
        in("io.ktor.network.sockets.NIOSocketImpl", "attachForReading")
            .passing(field("channel"), argument(0)),
        (thread, socket, input) -> {
          if (input != null) {
            sockets.put(input, new WeakReference<>(socket));
          }
          return null;
        });
    requests.hooks.add(
        in(PACKAGE + "backend.ServerPipelineKt", "startServerConnectionPipeline")
            .passing(argument(1)),
        (thread, connection, none) -> {
          WeakReference<Object> socket = sockets.get(get(connection, "getInput"));
          Object client = get(connection, "getRemoteAddress");
          if (socket != null && client != null) {
            sockets.put(client, socket);
          }
          return null;
        });
    requests.recycles(in(PACKAGE + "CIOApplicationCall", "release$ktor"));
  }

  @Override
  public @Nullable Object channel(Object call) {
    Object client = CLIENT.read(call);
    WeakReference<Object> socket = sockets.get(client != null ? client : OLDER_CLIENT.read(call));
    return socket == null ? null : socket.get();
  }
}
