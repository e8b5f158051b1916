package dev.txhound.it.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the scenarios of a class only the {@link #BASICS} and the libraries that it names, unless a
 * test sets a class path of its own. Opening every jar and starting every driver in them takes a
 * third of a small program's time.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface ShortClassPath {
  String BASICS =
      "demo-app|HikariCP|org/postgresql|com/h2database|org/hsqldb|slf4j-api|ch/qos/logback"
          + "|com/fasterxml|org/assertj|org/junit|org/opentest4j";

  String NETTY = "io/netty";
  String KOTLIN = "org/jetbrains";
  String SPRING = "org/springframework|io/micrometer|commons-logging";
  String TOMCAT = "org/apache/tomcat";
  String MARIADB_AND_MYSQL = "org/mariadb|com/mysql";
  String SQLITE = "org/xerial";

  /** Those of {@link Pool}. */
  String POOLS =
      "org/apache/tomcat|org/apache/commons|commons-logging|com/mchange|io/agroal|com/alibaba|p6spy"
          + "|jakarta/transaction";

  /** Patterns for folders of the Maven repository. */
  String[] value() default {};
}
