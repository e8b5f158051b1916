package dev.txhound.it.gate;

import static dev.txhound.it.support.Project.H2;
import static dev.txhound.it.support.Project.JUNIT_6;
import static dev.txhound.it.support.Project.coordinates;
import static dev.txhound.it.support.Project.dependencies;
import static dev.txhound.it.support.Project.dependency;
import static dev.txhound.it.support.Project.pom;
import static dev.txhound.it.support.Project.snippet;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the recipes of the README and of docs/ci.md as they are written. */
@Tag("builds")
@Order(1) // The longest, which must not be left to run alone at the end.
class RecipesIT {
  private static final String PAGE = "docs/ci.md";

  @AutoClose private Project project;

  @BeforeEach
  void makeProject(@TempDir Path scratch) throws IOException {
    project = new Project(scratch);
  }

  private static String plugin(String page) throws IOException {
    return snippet(page, "<artifactId>txhound-maven-plugin");
  }

  @Test
  void thePluginWithTwoModulesBesideJaCoCo() throws Exception {
    String rest =
        "<packaging>pom</packaging><modules><module>orders</module><module>billing</module></modules>"
            + dependencies(
                H2, JUNIT_6, dependency("jakarta.transaction:jakarta.transaction-api:2.0.1"));
    String jacoco =
        Project.plugin("org.jacoco:jacoco-maven-plugin:0.8.16", "prepare-agent", "report");
    project
        .withAgentInstalled()
        .write("pom.xml", pom("shop", "3.6.1", jacoco + plugin("README.md"), rest));
    for (String module : List.of("orders", "billing")) {
      project.write(
          module + "/pom.xml",
          "<project><modelVersion>4.0.0</modelVersion><parent>"
              + coordinates("com.example:shop:1")
              + "</parent><artifactId>"
              + module
              + "</artifactId></project>");
    }
    String untested = "billing/src/main/java/com/example/billing/Invoices.java";
    project
        .withShop("orders", "jupiter")
        .write(
            untested,
            "package com.example.billing; public class Invoices { @jakarta.transaction.Transactional"
                + " public void send() throws Exception { new ProcessBuilder(\"lp\").start(); } }");

    // A failed test ends the build, and the report is written all the same.
    project.shell(1, "mvn verify");
    project.assertOnlyTheGuiltyFailed("orders/target");
    assertThat(project.read("target/txhound-report/summary.md")).contains("Orders.pay");

    assertThat(project.shell(0, snippet("README.md", "-Dtxhound.accept")))
        .contains("0 new violations, 0 warnings and 3 known findings");
    assertThat(project.read("orders/target/site/jacoco/jacoco.csv"))
        .containsPattern("Orders,\\d+,[1-9]\\d+,");

    // No test runs this, so the scan alone fails the build.
    project.replace(untested, "start();", "start(); new java.io.FileWriter(\"x\").close();");
    assertThat(project.shell(1, "mvn verify"))
        .contains("1 new violation", "Invoices.send => java.io.FileWriter.<init>");
    assertThat(project.read("target/txhound-report/txhound.sarif")).contains(untested);

    assertThat(project.shell(1, "mvn verify -pl orders -DforkCount=0 -Dmaven.test.failure.ignore"))
        .contains("the tests ran without the agent");
  }

  @Test
  @Tag("services")
  void gradleWithEachFramework() throws Exception {
    project
        .withAgentInstalled()
        .write(
            "settings.gradle.kts", "include(\"jupiter\", \"junit4\", \"testng\", \"scheduled\")");
    String launcher =
        "org.junit.jupiter:junit-jupiter:6.1.3 org.junit.platform:junit-platform-launcher:6.1.3";
    gradleModule("jupiter", launcher, "useJUnitPlatform(); maxParallelForks = 2");
    gradleModule("junit4", "junit:junit:4.13.2", "useJUnit(); forkEvery = 1");
    gradleModule("testng", "org.testng:testng:7.12.0", "useTestNG()");
    gradleModule("scheduled", launcher, "useJUnitPlatform()");

    assertThat(project.shell(1, "gradle test --continue --configuration-cache"))
        .containsPattern(
            "PaymentsTest > pays\\(\\) FAILED\\s+java.lang.AssertionError: txhound: network-in-transaction")
        .containsPattern("(?s)failing this run.*network-in-transaction.*Orders.refund")
        .contains("Execution failed for task ':scheduled:test'");
    for (String module : List.of("jupiter", "junit4", "testng")) {
      project.assertOnlyTheGuiltyFailed(module + "/build/test-results");
    }
    assertThat(project.results("scheduled/build"))
        .containsEntry("InnocentTest.runsWhileASchedulerRefunds", "");

    project.shell(0, snippet(PAGE, "-Ptxhound.accept").replace(" test", " :jupiter:test"));
    assertThat(project.shell(0, "gradle :jupiter:test"))
        .contains(
            "0 new violations, 0 warnings and 2 known findings in 5 transactions", "a scan of");
    assertThat(project.read("jupiter/build/reports/txhound/index.html")).contains("Orders.pay");
  }

  private void gradleModule(String suite, String libraries, String runner) throws IOException {
    String script =
        "plugins { java }\nrepositories { mavenCentral() }\n"
            + Stream.of(("com.h2database:h2:2.5.252 " + libraries).split(" ", -1))
                .map(library -> "dependencies { testImplementation(\"" + library + "\") }\n")
                .collect(joining())
            + "tasks.test { "
            + runner
            + " }\n"
            + snippet(PAGE, "tasks.test");
    project.withShop(suite, suite).write(suite + "/build.gradle.kts", script);
  }

  @Test
  @Tag("services")
  @Timeout(value = 10, unit = TimeUnit.MINUTES) // It builds the agent.
  void theReadmeOnAFreshProjectFromACloneThatGivesTheSameJar() throws Exception {
    project
        .withShop(".", "jupiter")
        .write("pom.xml", pom("shop", "3.6.1", plugin("README.md"), dependencies(H2, JUNIT_6)));
    project
        .copy(Project.CHECKOUT, "../origin")
        .shell(
            0,
            "cd ../origin; git init -q; git add -A; git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm copy");

    project.shell(0, "URL=\"file://$PWD/../origin\"\n" + snippet("README.md", "git clone"));
    assertThat(project.installed().resolve("txhound-" + Project.VERSION + ".jar"))
        .hasSameBinaryContentAs(Path.of(Jvm.JAR));
    for (String artifact : List.of("-sources.jar", "-javadoc.jar", ".pom")) {
      assertThat(project.installed().resolve("txhound-" + Project.VERSION + artifact))
          .isNotEmptyFile();
    }
    project.shell(1, snippet("README.md", "mvn verify   # fails"));
    project.assertOnlyTheGuiltyFailed("target");
    project.shell(0, snippet("README.md", "-Dtxhound.accept"));
    assertThat(project.shell(0, snippet("README.md", "mvn verify   # fails")))
        .contains("2 known findings");
  }
}
