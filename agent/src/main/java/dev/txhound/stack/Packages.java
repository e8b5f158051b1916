package dev.txhound.stack;

import java.util.Set;

/** What package names tell about their owners. */
public final class Packages {
  /**
   * Only matters where a library is not in a jar of its own, or where no frame is known to be the
   * application's, so it need not be complete.
   */
  private static final String[] LIBRARIES = {
    "ch.qos.",
    "com.alibaba.",
    "com.arjuna.",
    "com.atomikos.",
    "net.javacrumbs.",
    "org.flowable.",
    "com.amazonaws.",
    "com.azure.",
    "com.fasterxml.",
    "com.google.",
    "com.ibm.db2.",
    "com.intellij.",
    "com.mchange.",
    "com.microsoft.sqlserver.",
    "com.mongodb.",
    "com.mysql.",
    "com.p6spy.",
    "com.querydsl.",
    "com.rabbitmq.",
    "com.squareup.",
    "com.stripe.",
    "com.sun.",
    "com.zaxxer.",
    "feign.",
    "groovy.",
    "io.agroal.",
    "io.github.resilience4j.",
    "io.grpc.",
    "io.lettuce.",
    "io.micrometer.",
    "io.micronaut.",
    "io.netty.",
    "io.opentelemetry.",
    "io.quarkus.",
    "io.smallrye.",
    "io.undertow.",
    "io.vertx.",
    "jakarta.",
    "javax.",
    "junit.",
    "kotlin.",
    "kotlinx.",
    "liquibase.",
    "net.bytebuddy.",
    "net.ttddyy.",
    "okhttp3.",
    "okio.",
    "oracle.",
    "org.apache.",
    "org.aspectj.",
    "org.codehaus.",
    "org.eclipse.",
    "org.flywaydb.",
    "org.glassfish.",
    "org.gradle.",
    "org.h2.",
    "org.hibernate.",
    "org.hsqldb.",
    "org.jboss.",
    "org.jdbi.",
    "org.jetbrains.",
    "org.jooq.",
    "org.junit.",
    "org.mariadb.",
    "org.mockito.",
    "org.mybatis.",
    "org.postgresql.",
    "org.quartz.",
    "org.slf4j.",
    "org.springframework.",
    "org.sqlite.",
    "org.testcontainers.",
    "org.testng.",
    "org.xnio.",
    "reactor.",
    "redis.clients.",
    "retrofit2.",
    "scala.",
    "software.amazon.",
    "tools.jackson.",
    "worker.org.gradle."
  };

  /**
   * Schema migration tools, Spring Batch's readers and writers, and a Spring test's SQL scripts.
   */
  private static final String[] TOOLS = {
    "liquibase.",
    // Mockito starts a process to attach itself, wherever the first mock is made.
    "net.bytebuddy.agent.",
    "org.flywaydb.",
    "org.springframework.batch.infrastructure.item.",
    "org.springframework.batch.infrastructure.support.transaction.TransactionAwareBufferedWriter",
    "org.springframework.batch.item.",
    "org.springframework.batch.support.transaction.TransactionAwareBufferedWriter",
    "org.springframework.test.context.jdbc."
  };

  private static final String[] POOLS = {
    "com.alibaba.druid.pool.",
    "com.mchange.v2.",
    "com.zaxxer.hikari.",
    "io.agroal.pool.",
    "org.apache.commons.dbcp",
    "org.apache.tomcat.dbcp.",
    "org.apache.tomcat.jdbc.pool."
  };

  /** Name parts that many unrelated owners share. */
  private static final Set<String> SHARED_PARTS =
      Set.of(
          "com", "org", "net", "edu", "gov", "dev", "app", "info", "github", "gitlab", "apache",
          "eclipse");

  private Packages() {}

  /** Whether a class works with files and connections inside transactions by design. */
  public static boolean isTool(String className) {
    return startsWithAny(className, TOOLS);
  }

  public static boolean isPool(String className) {
    return startsWithAny(className, POOLS);
  }

  public static boolean isLibrary(String className) {
    return startsWithAny(className, LIBRARIES)
        && !className.startsWith("org.springframework.samples.");
  }

  /** For stacks of other threads, of which only names can be had. */
  public static boolean isJdkOrLibrary(StackTraceElement frame) {
    return isJdk(frame) || isLibrary(frame.getClassName());
  }

  static boolean isJdk(StackTraceElement frame) {
    String module = frame.getModuleName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  /**
   * The part of a name that stands for its owner: {@code com.shop} of {@code com.shop.pay.Card}.
   */
  public static String root(String className) {
    int start = 0;
    for (int dot; (dot = className.indexOf('.', start)) >= 0; start = dot + 1) {
      if (dot - start > 2 && !SHARED_PARTS.contains(className.substring(start, dot))) {
        return className.substring(0, dot);
      }
    }
    return className.substring(0, Math.max(0, start - 1));
  }

  /**
   * The package that holds all of a driver: {@code com.mysql.cj.} of {@code
   * com.mysql.cj.jdbc.Driver}.
   */
  public static String ofDriver(String className) {
    int jdbc = className.indexOf(".jdbc");
    // Amazon's is in software.amazon.jdbc, beside its HTTP clients.
    return className.substring(
        0,
        (jdbc > 0 && !className.startsWith("software.amazon.") ? jdbc : className.lastIndexOf('.'))
            + 1);
  }

  public static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
