package dev.txhound.instrument.integration.spring;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;

/** Spring. */
public final class SpringIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range(
            "Spring Framework",
            "org.springframework:spring-aop,spring-beans,spring-context,spring-context-support,spring-core,spring-jdbc,spring-jms,spring-orm,spring-test,spring-tx,spring-web,spring-webflux,spring-webmvc")
        .at("5.3.20", "5.3.39", "6.0.0", "6.0.23", "6.1.0", "6.2.12", "7.0.0", "7.1.0")
        .before("6.0.0", "invokeHandler(")
        .since("6.0.0", "handleRequestWith(", "web.service.annotation.")
        .since("6.1.0", "RestClient")
        .since("7.0.0", "core.retry.");
    fit.range("Spring AMQP", "org.springframework.amqp:spring-amqp,spring-rabbit")
        .at("2.4.5", "4.2.0");
    fit.range("Spring Batch", "org.springframework.batch:spring-batch-infrastructure")
        .at("4.3.6", "5.2.6", "6.0.0", "6.1.0")
        .before("6.0.0", "batch.item.", "batch.support.")
        .since("6.0.0", "batch.infrastructure.");
    fit.range("Spring Boot's loader", "org.springframework.boot:spring-boot-loader")
        .at("2.7.0", "4.2.0");
    fit.range(
            "Spring Cloud",
            "org.springframework.cloud:spring-cloud-commons,spring-cloud-openfeign-core")
        .at("3.1.3", "5.1.0");
    fit.range("Spring Cloud Stream", "org.springframework.cloud:spring-cloud-stream")
        .at("3.2.4", "5.1.0");
    fit.range(
            "Spring Data and its Redis module",
            "org.springframework.data:spring-data-commons,spring-data-redis")
        .at("2.7.0", "4.2.0");
    fit.range("Spring Data MongoDB", "org.springframework.data:spring-data-mongodb")
        .at("3.4.0", "5.2.0");
    fit.range("Spring Kafka", "org.springframework.kafka:spring-kafka").at("2.8.6", "4.2.0");
    fit.range("Spring LDAP", "org.springframework.ldap:spring-ldap-core").at("2.4.0", "4.2.0");
    fit.range("Spring Modulith", "org.springframework.modulith:spring-modulith-events-api")
        .at("1.1.0", "2.1.1");
    fit.range("Spring Retry", "org.springframework.retry:spring-retry").at("1.3.3", "2.0.13");
    fit.range("Spring Web Services", "org.springframework.ws:spring-ws-core").at("3.1.3", "5.1.0");
    String spring = "org.springframework.";
    fit.reads(spring + "aop.framework.ReflectiveMethodInvocation", "proxy", "method", "target");
    fit.reads(spring + "transaction.TransactionStatus", "isNewTransaction()");
    fit.reads(spring + "transaction.TransactionDefinition", "getPropagationBehavior()");
    fit.reads(spring + "http.client.ClientHttpRequest", "getURI()");
    fit.reads(spring + "web.servlet.HandlerExecutionChain", "getHandler()");
    fit.reads(spring + "web.server.ServerWebExchange", "getRequest()", "getAttribute(String)");
    String reactive = spring + "http.server.reactive.";
    fit.reads(reactive + "ServerHttpRequestDecorator", "delegate");
    fit.reads(
        reactive + "DefaultServerHttpRequestBuilder$MutatedServerHttpRequest", "originalRequest");
    fit.reads(reactive + "ReactorServerHttpRequest", "request");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
    library.classes(Role.APPLICATION, "org.springframework.samples.");
    library.classes(Role.MOCK, "org.springframework.mock.");
    library.classes(Role.KEEPS_OWN_FILES, "org.springframework.boot.loader.");
    // Spring Batch's readers and writers, and a test's SQL scripts.
    library.classes(
        Role.TOOL,
        "org.springframework.batch.infrastructure.item.",
        "org.springframework.batch.infrastructure.support.transaction.TransactionAwareBufferedWriter",
        "org.springframework.batch.item.",
        "org.springframework.batch.support.transaction.TransactionAwareBufferedWriter",
        "org.springframework.test.context.jdbc.");
    library.classes(
        Role.WAITS_FOR_IO, "org.springframework.http.client.", "org.springframework.web.client.");
    library.classes(Role.THREAD_PER_TASK, "org.springframework.core.task.");
    library.classes(
        Role.MEANS_TO_ANSWER,
        "org.springframework.web.context.request.async.DeferredResult",
        "org.springframework.web.context.request.async.WebAsyncManager");
    library.classes(
        Role.TRANSACTION_INTERCEPTOR,
        "org.springframework.transaction.interceptor.TransactionInterceptor");
    library.classes(
        Role.TRANSACTION_MANAGER,
        "org.springframework.transaction.support.AbstractPlatformTransactionManager");
    library.classes(
        Role.LENDS_CONNECTION,
        "org.springframework.jdbc.core.JdbcTemplate.execute",
        "org.springframework.transaction.interceptor.TransactionAspectSupport.invokeWithinTransaction",
        "org.springframework.transaction.support.TransactionTemplate.execute");
    library.hint(
        "org.springframework.transaction.support.AbstractPlatformTransactionManager.triggerAfter",
        "afterCommit callbacks and @TransactionalEventListener methods run before the connection is returned; make this one @Async");
  }

  @Override
  public void declare(Apis apis) {
    SpringApis.declare(apis);
  }

  @Override
  public void install(Probes probes) {
    new TransactionManagerProbe(probes.managers, probes.rules.tracker.declared)
        .declare(probes.hooks);
    SessionInViewProbe.declare(probes.hooks);
    RouteProbe.declare(probes.requests.hooks);
    WebFluxProbe.declare(probes.requests);
    MockServerProbe.declare(probes.io);
    // In every mode, so that a report of a test run shows what production would.
    TestTransactionProbe.declare(probes.hooks);
    if (probes.tests != null) {
      ContextProbe.declare(probes.hooks);
    }
  }
}
