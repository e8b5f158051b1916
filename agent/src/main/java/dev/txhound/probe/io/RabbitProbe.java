package dev.txhound.probe.io;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.targets.Operation.RECEIVE;
import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Endpoints;
import dev.txhound.reflect.FieldReader;
import java.net.InetAddress;

/** RabbitMQ, whose channels share a connection: blocking at the socket would break them all. */
final class RabbitProbe {
  private static final FieldReader CONNECTION = new FieldReader("_connection");

  private RabbitProbe() {}

  static void declare(IoHooks io) {
    IoHooks.TargetFinder rabbit =
        (channel, none) -> {
          Object connection = CONNECTION.read(channel);
          Object address = get(connection, "getAddress");
          return address == null
              ? null
              : Endpoints.of(
                  (InetAddress) address, (Integer) requireNonNull(get(connection, "getPort")));
        };
    io.add(
        SEND,
        in("com.rabbitmq.client.impl.AMQChannel", "exnWrappingRpc(", "privateRpc(", "transmit("),
        rabbit);
    io.add(SEND, in("com.rabbitmq.client.impl.ChannelN", "basicPublish("), rabbit);
    io.add(RECEIVE, in("com.rabbitmq.client.impl.ChannelN", "waitForConfirms("), rabbit);
  }
}
