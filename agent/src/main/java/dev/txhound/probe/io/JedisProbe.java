package dev.txhound.probe.io;

import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;

import dev.txhound.probe.Endpoints;

/** Jedis, which buffers a command: blocking at the socket would be too late. */
final class JedisProbe {

  private JedisProbe() {}

  static void declare(IoHooks io, Endpoints endpoints) {
    io.add(
        SEND,
        in("redis.clients.jedis.Connection", "sendCommand(").passing(field("socket")),
        (socket, none) -> endpoints.peerOf(socket));
  }
}
