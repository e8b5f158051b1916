package dev.txhound.instrument.integration.micronaut;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.THIS;
import static dev.txhound.instrument.weave.Operand.argument;

import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.config.Operation;
import dev.txhound.support.reflect.FieldReader;
import java.net.URI;

/** Micronaut's client on Netty. A call is judged before it leaves its caller's thread. */
final class ClientProbe {
  static final String PACKAGE = "io.micronaut.http.client.netty.";
  static final String CLIENT = PACKAGE + "DefaultHttpClient";
  private static final FieldReader POOLS = new FieldReader("poolMap");

  private ClientProbe() {}

  static void declare(IoHooks io) {
    // Each request of each kind of client asks for a connection.
    io.addAsynchronous(
        Operation.SEND,
        in(PACKAGE + "ConnectionManager", "connect").passing(argument(0)),
        (server, none) -> Endpoints.of(server, "getHost", "getPort"));
    // Before 3.7 there is no such manager. A client with no pool is seen as Netty connects.
    io.addAsynchronous(
        Operation.SEND,
        in(CLIENT, "applyFilterToResponsePublisher(")
            .passing(THIS, argument(2, URI.class))
            .ifPresent(),
        (client, uri) -> POOLS.read(client) == null ? null : Endpoints.of(uri));
  }
}
