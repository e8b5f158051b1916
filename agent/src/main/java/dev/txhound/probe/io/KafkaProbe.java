package dev.txhound.probe.io;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.targets.Operation.RECEIVE;
import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;
import static java.util.Objects.requireNonNull;

import dev.txhound.probe.Endpoints;
import java.util.List;
import java.util.Map;

/** Kafka's producer, whose own thread sends the batches. */
final class KafkaProbe {

  private KafkaProbe() {}

  static void declare(IoHooks io) {
    String producer = "org.apache.kafka.clients.producer.KafkaProducer";
    IoHooks.TargetFinder firstBroker =
        (config, none) -> {
          Object servers =
              ((Map<?, ?>) requireNonNull(get(config, "values"))).get("bootstrap.servers");
          return servers instanceof List && !((List<?>) servers).isEmpty()
              ? Endpoints.parse(((List<?>) servers).get(0), 9092)
              : null;
        };
    io.addAsynchronous(SEND, in(producer, "doSend(").passing(field("producerConfig")), firstBroker);
    io.add(
        RECEIVE,
        in(producer, "flush(", "commitTransaction(").passing(field("producerConfig")),
        firstBroker);
  }
}
