package dev.txhound.instrument.integration.jms;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Jakarta Messaging, under both of its names. */
@NullMarked
public final class JmsIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Jakarta Messaging", "jakarta.jms:jakarta.jms-api")
        .at("2.0.3", "3.0.0", "3.1.0")
        .before("3.0.0", "javax.")
        .since("3.0.0", "jakarta.");
  }

  @Override
  public void declare(Apis apis) {
    for (String api : List.of("jakarta.jms.", "javax.jms.")) {
      apis.client(api + "(MessageProducer|JMSProducer|QueueSender|TopicPublisher)")
          .methods("send|publish")
          .named(api + "MessageProducer");
      apis.client(api + "(MessageConsumer|JMSConsumer|QueueReceiver)")
          .methods("receive(Body)?")
          .named(api + "MessageConsumer");
    }
  }
}
