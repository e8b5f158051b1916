package dev.txhound.it.support;

import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;

/** A real broker inside the tests' own JVM, started by the first test that needs it. */
public final class Kafka {
  private static final int PORT = start();

  private Kafka() {}

  public static int port() {
    return PORT;
  }

  private static int start() {
    EmbeddedKafkaKraftBroker broker = new EmbeddedKafkaKraftBroker(1, 1);
    broker.afterPropertiesSet();
    Cleanup.atEndOfTests(broker::destroy);
    return Integer.parseInt(broker.getBrokersAsString().replaceFirst(".*:", ""));
  }
}
