package dev.txhound.it.clients;

import static dev.txhound.it.support.Steps.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Kafka;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.Services;
import io.grpc.Server;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.lettuce.core.RedisClient;
import jakarta.mail.Message;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

@Tag("libraries")
class OtherClientsIT {
  @Test
  void grpc() throws Exception {
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(LOOPBACK, 0))
            .addService(new HealthStatusManager().getHealthService())
            .build()
            .start();
    try {
      ClientCheck.verify(
          server.getPort(),
          port -> {
            var stub =
                HealthGrpc.newBlockingStub(
                    NettyChannelBuilder.forAddress(LOOPBACK, port).usePlaintext().build());
            return () ->
                assertThat(stub.check(HealthCheckRequest.getDefaultInstance())).isNotNull();
          },
          null);
    } finally {
      server.shutdownNow();
    }
  }

  @Test
  void jakartaMail() throws Exception {
    GreenMail server = new GreenMail(new ServerSetup(0, LOOPBACK, "smtp"));
    server.start();
    try {
      ClientCheck.verify(
          server.getSmtp().getPort(),
          port -> {
            Properties settings = new Properties();
            settings.putAll(
                Map.of(
                    "mail.smtp.host",
                    LOOPBACK,
                    "mail.smtp.port",
                    "" + port,
                    "mail.smtp.localhost",
                    "shop",
                    "mail.from",
                    "shop@shop.example"));
            MimeMessage receipt = new MimeMessage(Session.getInstance(settings));
            receipt.setRecipients(Message.RecipientType.TO, "customer@shop.example");
            receipt.setText("paid");
            return () -> Transport.send(receipt);
          },
          () -> server.getReceivedMessages().length);
    } finally {
      server.stop();
    }
  }

  @Test
  void aMailsConnectSendAndCloseAreOneFindingAndASecondMailIsAnother() throws Exception {
    GreenMail server = new GreenMail(new ServerSetup(0, LOOPBACK, "smtp"));
    server.start();
    try {
      int port = server.getSmtp().getPort();
      Run run =
          Jvm.withAgent()
              .run(
                  () -> {
                    Session session = Session.getInstance(new Properties());
                    MimeMessage mail = new MimeMessage(session);
                    mail.setFrom("shop@shop.example");
                    mail.setRecipients(Message.RecipientType.TO, "customer@shop.example");
                    mail.setText("paid");
                    Transport transport = session.getTransport("smtp");
                    Db.inTransaction(
                        Db.Kind.H2.connect(),
                        () -> {
                          logIn(transport, port);
                          sendReceipt(transport, mail);
                          sendReminder(transport, mail);
                          transport.close();
                        });
                  });
      assertThat(run.verdicts())
          .containsExactlyInAnyOrder(Run.NETWORK + " in logIn", Run.NETWORK + " in sendReminder");
    } finally {
      server.stop();
    }
  }

  private static void logIn(Transport transport, int port) throws Exception {
    transport.connect(LOOPBACK, port, null, null);
  }

  private static void sendReceipt(Transport transport, Message mail) throws Exception {
    transport.sendMessage(mail, mail.getAllRecipients());
  }

  private static void sendReminder(Transport transport, Message mail) throws Exception {
    transport.sendMessage(mail, mail.getAllRecipients());
  }

  @Test
  void kafka() throws Exception {
    ClientCheck.verify(
        Kafka.port(),
        port -> {
          KafkaProducer<String, String> producer =
              new KafkaProducer<>(
                  Map.of("bootstrap.servers", "localhost:" + port),
                  new StringSerializer(),
                  new StringSerializer());
          String topic = "paid-" + ProcessHandle.current().pid();
          AtomicLong sent = new AtomicLong();
          return () -> {
            long offset = producer.send(new ProducerRecord<>(topic, "1")).get().offset();
            assertThat(offset).isEqualTo(sent.getAndIncrement());
          };
        },
        null);
  }

  @Test
  @Tag("services")
  void jedis() throws Exception {
    ClientCheck.verify(
        Services.redis(),
        port -> {
          Jedis redis = new Jedis(LOOPBACK, port);
          return counting(redis::incr);
        },
        null);
  }

  @Test
  @Tag("services")
  void lettuce() throws Exception {
    ClientCheck.verify(
        Services.redis(),
        port ->
            counting(RedisClient.create("redis://" + LOOPBACK + ":" + port).connect().sync()::incr),
        null);
  }

  /** A blocked command that left after all would make the counter skip. */
  private static Scenario counting(ToLongFunction<String> increment) {
    AtomicLong sent = new AtomicLong();
    return () -> {
      long counted = increment.applyAsLong("calls-" + ProcessHandle.current().pid());
      assertThat(counted).isEqualTo(sent.incrementAndGet());
    };
  }

  @Test
  @Tag("services")
  void rabbitMq() throws Exception {
    ClientCheck.verify(
        Services.rabbitMq(),
        port -> {
          ConnectionFactory factory = new ConnectionFactory();
          factory.setUri("amqp://" + LOOPBACK + ":" + port);
          Channel channel = factory.newConnection().createChannel();
          channel.confirmSelect();
          String queue = channel.queueDeclare().getQueue();
          AtomicLong sent = new AtomicLong();
          return () -> {
            channel.basicPublish("", queue, null, new byte[1]);
            channel.waitForConfirmsOrDie(60_000);
            assertThat(channel.messageCount(queue)).isEqualTo(sent.incrementAndGet());
          };
        },
        null);
  }
}
