package dev.txhound.integration.kafka;

import static dev.txhound.reflect.Getters.get;
import static dev.txhound.targets.Operation.RECEIVE;
import static dev.txhound.targets.Operation.SEND;
import static dev.txhound.weave.HookPoint.in;
import static dev.txhound.weave.Operand.field;
import static java.util.Objects.requireNonNull;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.Endpoints;
import dev.txhound.probe.io.IoHooks;
import java.util.List;
import java.util.Map;

/** Kafka's producer, whose own thread sends the batches. */
public final class KafkaIntegration implements Integration {

  @Override
  public void fits(Fit fit) {
    fit.range("Kafka", "org.apache.kafka:kafka-clients").at("3.1.1", "4.4.0");
    fit.reads("org.apache.kafka.clients.producer.KafkaProducer", "producerConfig.values()");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    String producer = "org.apache.kafka.clients.producer.";
    apis.client(producer + "(Kafka)?Producer")
        .methods("send|flush|commitTransaction")
        .named(producer + "KafkaProducer");
  }

  @Override
  public void install(Probes probes) {
    IoHooks io = probes.io;

    String producer = "org.apache.kafka.clients.producer.KafkaProducer";
    IoHooks.TargetFinder<Object, Object> firstBroker =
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
