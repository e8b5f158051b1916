package dev.txhound.instrument.integration.rabbitmq;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.support.config.Operation.RECEIVE;
import static dev.txhound.support.config.Operation.SEND;
import static dev.txhound.support.reflect.Getters.get;
import static java.util.Objects.requireNonNull;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.Endpoints;
import dev.txhound.instrument.probe.io.IoHooks;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.reflect.FieldReader;
import java.net.InetAddress;
import org.jspecify.annotations.NullMarked;

/** RabbitMQ, whose channels share a connection: blocking at the socket would break them all. */
@NullMarked
public final class RabbitMqIntegration implements Integration {
  private static final FieldReader CONNECTION = new FieldReader("_connection");

  @Override
  public void fits(Fit fit) {
    fit.range("RabbitMQ's client", "com.rabbitmq:amqp-client").at("5.14.2", "5.38.0");
    fit.reads(
        "com.rabbitmq.client.impl.AMQChannel", "_connection.getAddress()", "_connection.getPort()");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    apis.client("com.rabbitmq.client.Channel")
        .methods(
            "basic(Publish|Get|Ack|Nack|Reject)|waitForConfirms\\w*|(queue|exchange)(Declare|Bind|Delete)\\w*");
  }

  @Override
  public void install(Probes probes) {
    IoHooks io = probes.io;

    IoHooks.TargetFinder<Object, Object> rabbit =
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
