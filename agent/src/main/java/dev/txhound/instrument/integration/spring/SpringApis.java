package dev.txhound.instrument.integration.spring;

import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Mark;
import java.util.List;

/** Spring's annotations, templates and clients, for a reader of class files. */
final class SpringApis {
  private static final String SPRING = "org.springframework.";

  private SpringApis() {}

  static void declare(Apis apis) {
    apis.mark(Mark.TRANSACTIONAL, SPRING, "transaction.annotation.Transactional");
    apis.mark(Mark.ASYNCHRONOUS, SPRING, "scheduling.annotation.Async");
    // It is composed of those two, which a scan sees only if it is given the library.
    for (Mark mark : List.of(Mark.TRANSACTIONAL, Mark.ASYNCHRONOUS)) {
      apis.mark(mark, SPRING, "modulith.events.ApplicationModuleListener");
    }
    apis.mark(
        Mark.LIFECYCLE,
        SPRING,
        "beans.factory.annotation.Autowired",
        "beans.factory.annotation.Value");
    apis.mark(Mark.LISTENS, SPRING, "context.event.EventListener");
    apis.add(Api.Kind.PUBLISHES, SPRING + "context.Application(EventPublisher|Context)")
        .methods("publishEvent");
    apis.add(Api.Kind.TEMPLATE, SPRING + "transaction.support.Transaction(Operations|Template)")
        .methods("execute(WithoutResult)?");
    apis.add(
        Api.Kind.RUNS_CALLBACKS,
        SPRING + "(retry.(support.)?|core.retry.)Retry(Operations|Template)");
    apis.add(
        Api.Kind.RUNS_CALLBACKS,
        SPRING + "jdbc.core.(namedparam.NamedParameter)?Jdbc(Operations|Template)");
    apis.add(Api.Kind.RUNS_CALLBACKS, SPRING + "data.(domain.(Page|Slice)|util.Streamable)");
    apis.add(
            Api.Kind.RUNS_CALLBACKS,
            SPRING + "(cache.Cache|cloud.client.circuitbreaker.CircuitBreaker)")
        .methods("get|run");
    declareHttp(apis);
    declareMessages(apis);
    declareStores(apis);
  }

  private static void declareHttp(Apis apis) {
    String client = SPRING + "web.client.";
    apis.client(client + "Rest(Operations|Template)")
        .methods("(get|post|patch|head|options)For\\w+|put|delete|exchange|execute")
        .named(client + "RestTemplate");
    apis.client(client + "RestClient.Request\\w+Spec")
        .methods("retrieve|exchange\\w*")
        .named(client + "RestClient", "exchange");
    apis.client(client + "RestClient.ResponseSpec")
        .methods("body|requiredBody|to\\w*Entity")
        .named(client + "RestClient", "exchange");
    String reactive = SPRING + "web.reactive.function.client.WebClient";
    apis.client(reactive + ".\\w+Spec")
        .methods("bodyTo\\w+|to\\w*Entity\\w*|exchange\\w*")
        .named(reactive, "exchange");
    apis.client(SPRING + "ws.client.core.WebService(Operations|Template)")
        .methods("\\w*[sS]end\\w*AndReceive\\w*")
        .named(SPRING + "ws.client.core.WebServiceTemplate");
    apis.mark(Mark.CLIENT, SPRING, "cloud.openfeign.FeignClient");
    apis.mark(
        Mark.CLIENT_OR_SERVER,
        SPRING + "web.service.annotation.",
        "HttpExchange",
        "GetExchange",
        "PostExchange",
        "PutExchange",
        "PatchExchange",
        "DeleteExchange");
  }

  private static void declareMessages(Apis apis) {
    String sends = "send\\w*|receive\\w*|convert(And)?Send\\w*";
    apis.client(SPRING + "mail.(MailSender|javamail.JavaMailSender(Impl)?)")
        .methods("send")
        .named(SPRING + "mail.javamail.JavaMailSender");
    apis.client(SPRING + "kafka.\\w+.\\w*Kafka(Operations|Template)")
        .methods("send\\w*|receive\\w*|flush")
        .named(SPRING + "kafka.core.KafkaTemplate");
    apis.client(SPRING + "jms.core.Jms\\w*(Operations|Template)")
        .methods(sends)
        .named(SPRING + "jms.core.JmsTemplate");
    apis.client(SPRING + "amqp.(core.AmqpTemplate|rabbit.core.Rabbit\\w*(Operations|Template))")
        .methods(sends)
        .named(SPRING + "amqp.rabbit.core.RabbitTemplate");
    apis.client(SPRING + "cloud.stream.function.Stream(Bridge|Operations)")
        .methods("send")
        .named(SPRING + "cloud.stream.function.StreamBridge");
  }

  private static void declareStores(Apis apis) {
    String redis = SPRING + "data.redis.core.";
    String commands =
        "(?!opsFor|bound|[gs]et\\w*(Serializer|Factory)|getOperations|getKey$|setEnable|afterProp|toString|hashCode|equals|getClass)\\w+";
    apis.client(redis + "(Redis(Operations|Template)|StringRedisTemplate)")
        .methods(commands)
        .named(redis + "RedisTemplate");
    apis.client(redis + "(Bound|Reactive)?(Value|Hash|List|Z?Set|Geo|Stream)Operations")
        .methods(commands);
    apis.client(SPRING + "data.mongodb.core.Mongo(Operations|Template)")
        .methods("find\\w*|save|insertAll|update(First|Multi)|upsert|count|exists|aggregate")
        .named(SPRING + "data.mongodb.core.MongoTemplate");
    apis.client(SPRING + "ldap.core.Ldap(Operations|Template)")
        .methods(
            "search\\w*|find\\w*|lookup\\w*|authenticate|\\w*bind|modifyAttributes|create|update|delete")
        .named(SPRING + "ldap.core.LdapTemplate");
    apis.files(SPRING + "util.FileCopyUtils").taking("Ljava/io/File;");
  }
}
