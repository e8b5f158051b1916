package dev.txhound.it.gate;

import static dev.txhound.it.support.Project.H2;
import static dev.txhound.it.support.Project.JUNIT_6;
import static dev.txhound.it.support.Project.coordinates;
import static dev.txhound.it.support.Project.dependencies;
import static dev.txhound.it.support.Project.failed;
import static dev.txhound.it.support.Project.plugin;
import static dev.txhound.it.support.Project.pom;
import static dev.txhound.it.support.Project.snippet;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the recipes of the README and of docs/ci.md as they are written. */
@Tag("builds")
class RecipesIT {
  private static final String PAGE = "docs/ci.md";
  private static final String ORDERS = "/src/main/java/com/example/gated/Orders.java";

  @AutoClose private Project project;

  @BeforeEach
  void makeProject(@TempDir Path scratch) throws IOException {
    project = new Project(scratch);
  }

  @Test
  void mavenWithTwoModulesBesideJaCoCo() throws Exception {
    String rest =
        "<packaging>pom</packaging><modules><module>orders</module><module>billing</module></modules>"
            + dependencies(H2, JUNIT_6)
            + "<profiles>"
            + snippet(PAGE, "<profile>")
            + "</profiles>";
    String jacoco = plugin("org.jacoco:jacoco-maven-plugin:0.8.16", "prepare-agent", "report");
    project.withAgentInstalled().write("pom.xml", pom("shop", "3.6.1", jacoco, rest));
    for (String module : List.of("orders", "billing")) {
      project
          .withShop(module, "jupiter")
          .write(
              module + "/pom.xml",
              "<project><modelVersion>4.0.0</modelVersion><parent>"
                  + coordinates("com.example:shop:1")
                  + "</parent><artifactId>"
                  + module
                  + "</artifactId></project>");
    }
    String gate = snippet(PAGE, "target/txhound/orders");

    project.write("txhound-baseline.txt", "").shell(1, gate);
    project.assertOnlyTheGuiltyFailed("orders/target");

    project.shell(0, snippet(PAGE, "-Dgate.mode=report"));
    project.replace("orders" + ORDERS, "public final class", "\n\n\npublic final class");
    assertThat(project.shell(0, gate))
        .contains("0 new violations, 0 warnings and 2 known findings");
    assertThat(project.read("orders/target/site/jacoco/jacoco.csv"))
        .containsPattern("Orders,\\d+,[1-9]\\d+,");

    // The build passes, as it does when a retry succeeds, and check still sees the violation.
    project.replace("billing" + ORDERS, "// a second call", "sendReceipt();");
    assertThat(project.shell(3, gate.replace("mvn ", "mvn -Dmaven.test.failure.ignore ")))
        .contains("1 new violation");
    assertThat(failed(project.results("billing/target")))
        .containsExactly("PaymentsTest.expectsAnException", "PaymentsTest.pays");

    // The logs of that build neither fail nor pass the next one.
    assertThat(project.shell(2, gate.replace("mvn ", "mvn -pl .,orders ")))
        .contains("no such file or folder: target/txhound/billing");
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

    project.shell(
        0,
        "cd jupiter\n"
            + snippet(PAGE, "baseline build/txhound").replace("txhound.jar", "'" + Jvm.JAR + "'"));
    assertThat(project.shell(0, "gradle :jupiter:test"))
        .contains("0 new violations, 0 warnings and 2 known findings in 5 transactions");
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
    project
        .withShop(suite, suite)
        .write(suite + "/build.gradle.kts", script)
        .write(suite + "/txhound-baseline.txt", "");
  }

  @Test
  @Tag("services")
  @Timeout(value = 10, unit = TimeUnit.MINUTES) // It builds the agent twice.
  void theReadmeFromACloneAndFromMvnInstallWhichGiveTheSameJar() throws Exception {
    project
        .withShop(".", "jupiter")
        .write("pom.xml", pom("shop", "3.6.1", "", dependencies(H2, JUNIT_6)));
    project
        .copy(Project.CHECKOUT, "../origin")
        .shell(
            0,
            "cd ../origin; git init -q; git add -A; git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm copy");

    project.shell(0, "URL=\"file://$PWD/../origin\"\n" + snippet("README.md", "git clone"));
    byte[] fromClone = Files.readAllBytes(project.folder.resolve("txhound.jar"));
    failThenPassWithABaseline();

    project.shell(
        0,
        "rm txhound.jar txhound-baseline.txt; cd ../origin\n"
            + snippet("README.md", "mvn -q install"));
    project.shell(0, snippet("README.md", "dependency:copy"));
    assertThat(project.folder.resolve("txhound.jar")).hasBinaryContent(fromClone);
    for (String artifact : List.of("-sources.jar", "-javadoc.jar", ".pom")) {
      assertThat(project.installed().resolve("txhound-" + Project.VERSION + artifact))
          .isNotEmptyFile();
    }
    failThenPassWithABaseline();
  }

  private void failThenPassWithABaseline() throws Exception {
    project.shell(1, snippet("README.md", "mode=fail,dir=target/txhound\n"));
    project.assertOnlyTheGuiltyFailed("target");
    assertThat(project.shell(0, snippet("README.md", "> txhound-baseline.txt")))
        .contains("BUILD SUCCESS", "2 known findings");
  }
}
