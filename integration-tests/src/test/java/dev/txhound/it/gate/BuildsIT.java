package dev.txhound.it.gate;

import static dev.txhound.it.support.Project.H2;
import static dev.txhound.it.support.Project.JUNIT_6;
import static dev.txhound.it.support.Project.coordinates;
import static dev.txhound.it.support.Project.dependencies;
import static dev.txhound.it.support.Project.dependency;
import static dev.txhound.it.support.Project.failed;
import static dev.txhound.it.support.Project.plugin;
import static dev.txhound.it.support.Project.pom;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real Maven builds, with nothing but the flag added. */
@Tag("builds")
class BuildsIT {
  private static final String GATE =
      "-DargLine='"
          + Jvm.QUICK_COMPILER
          + " \"-javaagent:"
          + Jvm.JAR
          + "=mode=fail,dir=target/txhound%s\"'";

  @AutoClose private Project project;

  @BeforeEach
  void makeProject(@TempDir Path scratch) throws IOException {
    project = new Project(scratch);
  }

  private String maven(int exitCode, String arguments, String options) throws Exception {
    return project.shell(exitCode, "mvn -B -ntp " + arguments + " " + String.format(GATE, options));
  }

  @ParameterizedTest
  @CsvSource({
    "jupiter, org.junit.jupiter:junit-jupiter:6.1.3, 3.6.1, -Djunit.jupiter.execution.parallel.enabled=true -Djunit.jupiter.execution.parallel.mode.default=concurrent",
    "jupiter, org.junit.jupiter:junit-jupiter:5.9.3, 3.2.5, -DforkCount=2 -DreuseForks=false",
    "junit4, junit:junit:4.13.2, 3.6.1, -DforkCount=2",
    "junit4, junit:junit:4.12, 3.2.5, -Dparallel=methods -DthreadCount=2",
    "junit4, junit:junit:4.13.2, 2.22.2, -DreuseForks=false -DtrimStackTrace=false",
    "testng, org.testng:testng:7.12.0, 3.6.1, ''",
    "testng, org.testng:testng:7.4.0, 3.2.5, -Dparallel=methods -DthreadCount=2",
    "testng, org.testng:testng:6.14.3, 3.2.5, ''"
  })
  void surefireFailsExactlyTheGuiltyTests(
      String suite, String framework, String surefire, String flags) throws Exception {
    project
        .withShop(".", suite)
        .write("pom.xml", pom("shop", surefire, "", dependencies(H2, dependency(framework))));
    String output = maven(1, "test " + flags, "");
    project.assertOnlyTheGuiltyFailed("target/surefire-reports");
    assertThat(output)
        .contains("Tests run: 5, Failures: 3, Errors: 0")
        .doesNotContain("Corrupted", "failing this run", "starting fork");
    assertThat(project.shell(3, "java -jar '" + Jvm.JAR + "' check target/txhound"))
        .startsWith("2 violations and 0 warnings");
  }

  @Test
  void failsafeDoesTheSameOnThePackagedJar() throws Exception {
    String failsafe =
        plugin(
            "org.apache.maven.plugins:maven-failsafe-plugin:3.6.1", "integration-test", "verify");
    project
        .withShop(".", "jupiter")
        .write("pom.xml", pom("shop", "3.6.1", failsafe, dependencies(H2, JUNIT_6)));
    maven(1, "verify -Dtest=None -Dsurefire.failIfNoSpecifiedTests=false '-Dit.test=*Test'", "");
    project.assertOnlyTheGuiltyFailed("target/failsafe-reports");
  }

  @Test
  void aSchedulerFailsTheRunAndNoTest() throws Exception {
    project
        .withShop(".", "scheduled")
        .write("pom.xml", pom("shop", "3.6.1", "", dependencies(H2, JUNIT_6)));
    assertThat(maven(1, "test", ""))
        .containsPattern(
            "(?s)failing this run.*network-in-transaction.*Orders.refund.*BUILD FAILURE");
    assertThat(project.results("target"))
        .containsExactly(Map.entry("InnocentTest.runsWhileASchedulerRefunds", ""));
  }

  @Test
  void underDataJpaTestOnlyTheFaultyCodeFailsThoughItsGatewayIsAMock() throws Exception {
    String boot = "org.springframework.boot:spring-boot-starter-";
    String rest =
        "<parent>"
            + coordinates(boot + "parent:4.2.0")
            + "</parent>"
            + dependencies(
                H2,
                dependency(boot + "webmvc"),
                dependency(boot + "flyway"),
                dependency(boot + "data-jpa-test"));
    project
        .copy(Path.of("boot-app/src"), "src")
        .write("pom.xml", pom("service", "3.6.1", "", rest));
    String output = maven(1, "test", ",io=Gateway#charge");
    Map<String, String> results = project.results("target");
    assertThat(results).hasSize(4);
    assertThat(failed(results)).containsExactly("LateConnectionTest.pays", "TillTest.pays");
    assertThat(results.get("TillTest.pays"))
        .contains("invoke com.example.service.Gateway#charge", "Till.pay(Till.java:");
    assertThat(output).doesNotContain("failing this run", "(warning)");
  }
}
