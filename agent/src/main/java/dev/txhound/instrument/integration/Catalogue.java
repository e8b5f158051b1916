package dev.txhound.instrument.integration;

import java.util.ArrayList;
import java.util.List;

/**
 * Which integration is for which packages. It names them in strings, so that none loads before its
 * library.
 */
public final class Catalogue {
  /** One integration. */
  public static final class Entry {
    /** Its class, from its folder on. */
    public final String name;

    public final List<String> packages;

    private Entry(String name, String... packages) {
      this.name = name;
      this.packages = List.of(packages);
    }

    public Integration create() {
      String className = Catalogue.class.getPackageName() + "." + name + "Integration";
      try {
        return Class.forName(className)
            .asSubclass(Integration.class)
            .getConstructor()
            .newInstance();
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(className, e);
      }
    }
  }

  public static final List<Entry> ENTRIES =
      List.of(
          new Entry("activation.Activation", "jakarta.activation.", "javax.activation."),
          new Entry("agroal.Agroal", "io.agroal."),
          new Entry("apachehttp.ApacheHttp", "org.apache.hc.", "org.apache.http."),
          new Entry("atomikos.Atomikos", "com.atomikos."),
          new Entry("aws.Aws", "com.amazonaws.", "software.amazon.awssdk."),
          new Entry("azure.Azure", "com.azure."),
          new Entry("bitronix.Bitronix", "bitronix.tm."),
          new Entry("brave.Brave", "brave."),
          new Entry("bytebuddy.ByteBuddy", "net.bytebuddy."),
          new Entry("c3p0.C3p0", "com.mchange."),
          new Entry("commonsio.CommonsIo", "org.apache.commons.io."),
          new Entry("cxf.Cxf", "org.apache.cxf."),
          new Entry("datasourceproxy.DataSourceProxy", "net.ttddyy."),
          new Entry("db2.Db2", "com.ibm.db2."),
          new Entry("dbcp.Dbcp", "org.apache.commons.dbcp", "org.apache.tomcat.dbcp."),
          new Entry("derby.Derby", "org.apache.derby."),
          new Entry("druid.Druid", "com.alibaba.druid."),
          new Entry("duckdb.DuckDb", "org.duckdb."),
          new Entry("exposed.Exposed", "org.jetbrains.exposed."),
          new Entry("feign.Feign", "feign."),
          new Entry("firebird.Firebird", "org.firebirdsql."),
          new Entry("flyway.Flyway", "org.flywaydb."),
          new Entry(
              "glassfish.GlassFish",
              "com.sun.ejb.",
              "com.sun.enterprise.",
              "com.sun.gjc.",
              "fish.payara."),
          new Entry("grizzly.Grizzly", "org.glassfish.grizzly."),
          new Entry("grpc.Grpc", "io.grpc."),
          new Entry("guava.Guava", "com.google.common.util.concurrent."),
          new Entry("h2.H2", "org.h2."),
          new Entry("hibernate.Hibernate", "org.hibernate."),
          new Entry("hikari.Hikari", "com.zaxxer.hikari."),
          new Entry("hsqldb.Hsqldb", "org.hsqldb."),
          new Entry("ironjacamar.IronJacamar", "org.jboss.jca."),
          new Entry("jaxrs.JaxRs", "jakarta.ws.rs.", "javax.ws.rs."),
          new Entry("jaxws.JaxWs", "jakarta.jws.", "javax.jws."),
          new Entry("jboss.JBoss", "org.jboss.logmanager.", "org.jboss.threads."),
          new Entry("jdbi.Jdbi", "org.jdbi."),
          new Entry("jedis.Jedis", "redis.clients."),
          new Entry("jersey.Jersey", "org.glassfish.jersey."),
          new Entry("jetty.Jetty", "org.eclipse.jetty."),
          new Entry("jms.Jms", "jakarta.jms.", "javax.jms."),
          new Entry("jooq.Jooq", "org.jooq."),
          new Entry("junit.JUnit", "junit.", "org.junit."),
          new Entry("kafka.Kafka", "org.apache.kafka."),
          new Entry("kotlin.Kotlin", "kotlin.", "kotlinx."),
          new Entry("ktor.Ktor", "io.ktor."),
          new Entry("lettuce.Lettuce", "io.lettuce."),
          new Entry("liquibase.Liquibase", "liquibase."),
          new Entry("log4j.Log4j", "org.apache.log4j.", "org.apache.logging.log4j."),
          new Entry("logback.Logback", "ch.qos.logback."),
          new Entry("mail.Mail", "jakarta.mail.", "javax.mail."),
          new Entry("micronaut.Micronaut", "io.micronaut."),
          new Entry("microprofile.MicroProfile", "org.eclipse.microprofile."),
          new Entry("mockito.Mockito", "org.mockito."),
          new Entry("mockk.MockK", "io.mockk."),
          new Entry("mockrunner.Mockrunner", "com.mockrunner."),
          new Entry("mongodb.MongoDb", "com.mongodb."),
          new Entry("mybatis.MyBatis", "org.apache.ibatis.datasource.pooled."),
          new Entry("mysql.MySql", "com.mysql.", "org.mariadb."),
          new Entry("narayana.Narayana", "com.arjuna."),
          new Entry("netty.Netty", "io.netty."),
          new Entry("okhttp.OkHttp", "okhttp3."),
          new Entry("opentelemetry.OpenTelemetry", "io.opentelemetry."),
          new Entry("oracle.Oracle", "oracle."),
          new Entry("p6spy.P6spy", "com.p6spy."),
          new Entry("postgres.Postgres", "org.postgresql."),
          new Entry("quarkus.Quarkus", "io.quarkus."),
          new Entry("quartz.Quartz", "org.quartz."),
          new Entry("rabbitmq.RabbitMq", "com.rabbitmq."),
          new Entry("reactor.Reactor", "reactor."),
          new Entry("resilience4j.Resilience4j", "io.github.resilience4j."),
          new Entry("resteasy.RestEasy", "org.jboss.resteasy."),
          new Entry("retrofit.Retrofit", "retrofit2."),
          new Entry("scala.Scala", "scala."),
          new Entry("servlet.Servlet", "jakarta.servlet.", "javax.servlet."),
          new Entry("shardingsphere.ShardingSphere", "org.apache.shardingsphere."),
          new Entry("slf4j.Slf4j", "org.slf4j."),
          new Entry("slick.Slick", "slick."),
          new Entry("spock.Spock", "org.spockframework."),
          new Entry("spring.Spring", "org.springframework."),
          new Entry("sqlite.Sqlite", "org.sqlite."),
          new Entry("sqlserver.SqlServer", "com.microsoft.sqlserver."),
          new Entry("stripe.Stripe", "com.stripe."),
          new Entry("testng.TestNg", "org.testng."),
          new Entry("tinylog.Tinylog", "org.tinylog."),
          new Entry(
              "tomcat.Tomcat", "org.apache.catalina.", "org.apache.coyote.", "org.apache.juli."),
          new Entry("tomcatjdbc.TomcatJdbc", "org.apache.tomcat.jdbc."),
          new Entry("tomee.TomEe", "org.apache.openejb.", "org.apache.tomee."),
          new Entry("undertow.Undertow", "io.undertow."),
          new Entry("vertx.Vertx", "io.vertx."),
          new Entry("weld.Weld", "org.jboss.weld."));

  /**
   * Libraries of which nothing else needs to be known. That a package is a library's matters only
   * where it is not in a jar of its own, or no frame is known to be the application's, so this need
   * not be complete.
   */
  private static final List<String> OTHER_LIBRARIES =
      List.of(
          "ch.qos.",
          "clojure.",
          "com.alibaba.",
          "com.caucho.",
          "com.fasterxml.",
          "com.google.",
          "com.ibm.ejs.",
          "com.ibm.tx.",
          "com.ibm.websphere.",
          "com.ibm.ws",
          "com.intellij.",
          "com.querydsl.",
          "com.squareup.",
          "com.sun.",
          "com.zaxxer.",
          "groovy.",
          "io.cucumber.",
          "io.helidon.",
          "io.kotest.",
          "io.micrometer.",
          "io.openliberty.",
          "io.smallrye.",
          "jakarta.",
          "javax.",
          "net.javacrumbs.",
          "next.jdbc",
          "okio.",
          "org.apache.",
          "org.aspectj.",
          "org.camunda.",
          "org.codehaus.",
          "org.eclipse.",
          "org.flowable.",
          "org.glassfish.",
          "org.gradle.",
          "org.jboss.",
          "org.jetbrains.",
          "org.jruby.",
          "org.mule.",
          "org.mybatis.",
          "org.osgi.",
          "org.python.",
          "org.scalatest.",
          "org.tanukisoftware.",
          "org.testcontainers.",
          "org.wildfly.",
          "org.xnio.",
          "play.api.",
          "play.core.",
          "play.db.",
          "sbt.",
          "software.amazon.",
          "tools.jackson.",
          "weblogic.",
          "worker.org.gradle.",
          "xsbt.");

  private Catalogue() {}

  public static List<String> packages() {
    List<String> all = new ArrayList<>(OTHER_LIBRARIES);
    for (Entry entry : ENTRIES) {
      all.addAll(entry.packages);
    }
    return all;
  }
}
