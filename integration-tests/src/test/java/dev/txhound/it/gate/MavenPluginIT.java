package dev.txhound.it.gate;

import static dev.txhound.it.support.Project.H2;
import static dev.txhound.it.support.Project.VERSION;
import static dev.txhound.it.support.Project.coordinates;
import static dev.txhound.it.support.Project.dependencies;
import static dev.txhound.it.support.Project.dependency;
import static dev.txhound.it.support.Project.plugin;
import static dev.txhound.it.support.Project.pom;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Project;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project that has every obstacle at once, since each build is costly. */
@Tag("builds")
class MavenPluginIT {
  private static final String BY_TESTS = "Orders.archive => java.nio.file.Files.writeString";
  private static final String BY_SCAN = "Orders.book => com.example.Ledger.book";

  /** It runs {@code initialize} three times, and each way to give an argLine is in force. */
  private static final String WHOLE_BUILD =
      "mvn -B -T2 test install -Dmaven.install.skip -Dtxhound.mode=report -DargLine=-Dfrom=command";

  private static final String ORDERS =
      "package com.example; import java.nio.file.*; public class Orders {"
          + " @jakarta.transaction.Transactional public void book() throws Exception { Ledger.book(); }"
          + " static void archive(String from) throws Exception {"
          + "  if (!from.contains(System.getProperty(\"from\"))) throw new AssertionError(from);"
          + "  try (var connection = java.sql.DriverManager.getConnection(\"jdbc:h2:mem:\")) {"
          + "   connection.setAutoCommit(false);"
          + "   connection.createStatement().execute(\"select 1\");"
          + "   if (Boolean.getBoolean(\"guilty\")) Files.writeString(Path.of(\"target/a.pdf\"), \"\");"
          + "   connection.commit(); } } }";

  private static final String FAILSAFE =
      "<plugin>"
          + coordinates("org.apache.maven.plugins:maven-failsafe-plugin:3.6.1")
          + "<configuration><argLine>-Dfrom=plugin</argLine></configuration><executions>"
          + "<execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution>"
          + "<execution><id>late</id><goals><goal>integration-test</goal></goals><configuration>"
          + "<argLine>@{argLine} -Dfrom=execution</argLine></configuration></execution>"
          + "</executions></plugin>";

  @AutoClose private Project project;

  @BeforeEach
  void makeProject(@TempDir Path scratch) throws Exception {
    project = new Project(scratch, "my shop, too").withAgentInstalled();
    String plugins =
        plugin("org.apache.maven.plugins:maven-source-plugin:3.4.0", "jar")
            + plugin("dev.txhound:txhound-maven-plugin:" + VERSION, "prepare-agent", "check");
    String modules = "<modules><module>orders</module><module>text</module></modules>";
    project.write("pom.xml", pom("shop", "3.6.1", plugins, "<packaging>pom</packaging>" + modules));
    writeModule(
        "orders",
        dependencies(
            H2,
            dependency("junit:junit:4.13.2"),
            dependency("jakarta.transaction:jakarta.transaction-api:2.0.1"),
            "<dependency>"
                + coordinates("com.example:ledger:1")
                + "<scope>system</scope><systemPath>${basedir}/../ledger.jar</systemPath></dependency>"),
        FAILSAFE);
    // An extension gives this module a copy of the plugin's classes.
    writeModule(
        "text",
        "",
        "<plugin><artifactId>maven-jar-plugin</artifactId><extensions>true</extensions></plugin>");
    String test =
        "package com.example; public class %s { @org.junit.Test"
            + " public void archives() throws Exception { Orders.archive(\"%s\"); } }";
    project
        .write("orders/src/main/java/Orders.java", ORDERS)
        .write("orders/src/test/java/OrdersTest.java", String.format(test, "OrdersTest", "command"))
        .write(
            "orders/src/test/java/OrdersIT.java",
            String.format(test, "OrdersIT", "plugin or execution"))
        .write("text/src/main/java/Text.java", "package com.example; class Text {}")
        .write(
            "Ledger.java",
            "package com.example; class Ledger {"
                + " static void book() throws Exception { new ProcessBuilder(\"lp\").start(); } }")
        .shell(0, "javac --release 17 -d ledger Ledger.java; jar cf ledger.jar -C ledger .");
  }

  private void writeModule(String name, String dependencies, String plugins) throws IOException {
    project.write(
        name + "/pom.xml",
        String.format(
            "<project><modelVersion>4.0.0</modelVersion><parent>%s</parent><artifactId>%s</artifactId>"
                + "%s<build><plugins>%s</plugins></build></project>",
            coordinates("com.example:shop:1"), name, dependencies, plugins));
  }

  @Test
  void everyTestOfThisBuildIsJudgedAndNoneOfAnEarlierOne() throws Exception {
    assertThat(project.shell(1, WHOLE_BUILD + " -Dguilty=true"))
        .contains("2 violations and 0 warnings in 3 transactions from 3 JVMs", BY_TESTS, BY_SCAN)
        .doesNotContain("already running");

    // This is what Maven advises next.
    assertThat(project.shell(1, "mvn -B verify -rf :text")).contains(BY_TESTS, BY_SCAN);

    project.write(
        "txhound-baseline.txt",
        "process-in-transaction com.example." + BY_SCAN + " => java.lang.ProcessBuilder.start\n");
    assertThat(project.shell(0, WHOLE_BUILD))
        .contains("0 new violations", "1 known finding in 3 transactions from 3 JVMs");
  }

  @Test
  void whatCannotBeJudgedFailsTheBuild() throws Exception {
    assertThat(project.shell(1, "mvn -B test -pl orders -DforkCount=0 -Dfrom=command"))
        .contains(
            "in orders, the tests ran without the agent: maven-surefire-plugin (default-test)",
            "Set forkCount to 1");

    // With no transaction to show, only a class that it cannot read is a reason to fail.
    String onlyText = "mvn -B verify -pl text -DskipTests";
    assertThat(project.shell(0, onlyText)).contains("saw no transaction");
    project.write("text/src/main/resources/com/example/Cut.class", "cut");
    assertThat(project.shell(1, onlyText))
        .contains("Cut.class was passed over", "cannot rule out a violation");
  }
}
