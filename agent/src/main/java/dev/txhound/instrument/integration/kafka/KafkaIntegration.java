package dev.txhound.instrument.integration.kafka;

import static dev.txhound.instrument.weave.HookPoint.in;
import static dev.txhound.instrument.weave.Operand.field;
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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;

/** Kafka's producer, whose own thread sends the batches. */
@NullMarked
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
