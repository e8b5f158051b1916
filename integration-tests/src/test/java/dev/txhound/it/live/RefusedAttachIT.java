package dev.txhound.it.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Live;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What must not be attached to is told apart without a signal, which would end it or dump its
 * threads.
 */
@ShortClassPath
class RefusedAttachIT {
  private static String refusal(int exitCode, long pid, String... options) throws Exception {
    Run run =
        Jvm.withoutAgent()
            .exitingWith(exitCode)
            .command(
                Jvm.tool("java"),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Jvm.JAR,
                "attach",
                "" + pid,
                String.join(",", options));
    assertThat(run.out).isEmpty();
    assertThat(run.err.lines()).hasSize(1);
    return run.err;
  }

  private static void assertUntouched(Live live) throws Exception {
    assertThat(Path.of("/tmp/.java_pid" + live.pid())).doesNotExist();
    Run run = live.finish();
    assertThat(run.out).isEmpty();
    assertThat(run.logs()).doesNotExist();
  }

  @Test
  @Tag("jdk")
  void aBadOptionIsNamedAndTheListHasTheJvm() throws Exception {
    try (Live live = new Live(Jvm.withoutAgent(), Live::pause)) {
      assertThat(refusal(2, live.pid(), "mode=blok")).contains("'blok'", "'block'");
      assertThat(refusal(2, live.pid(), "baseline=absent.txt")).contains("absent.txt");
      assertThat(refusal(2, live.pid(), "allow=" + "a".repeat(1000))).contains("config=");
      assertThat(Run.txhound("attach"))
          .containsPattern("(?m)^ *" + live.pid() + " +\\S+ScenarioMain$");
      assertUntouched(live);
    }
  }

  @Test
  void aBadOptionOfTheJvmItselfDoesNotStopIt() throws Exception {
    try (Live live = new Live(Jvm.withoutAgent().flags("-Dtxhound.lung=1s"), Live::pause)) {
      assertThat(refusal(2, live.pid())).contains("'lung'", "'long'");
      assertThat(live.finish().logs()).doesNotExist();
    }
  }

  @ParameterizedTest
  @Tag("jdk")
  @ValueSource(
      strings = {
        "-XX:+DisableAttachMechanism",
        "-XX:+DisableAttachMechanism -XX:-UsePerfData",
        "@flags -XX:-UsePerfData"
      })
  void attachIsDisabled(String flags) throws Exception {
    Jvm jvm = Jvm.withoutAgent().flags(flags.split(" "));
    Files.writeString(jvm.folder.resolve("flags"), "-XX:+DisableAttachMechanism\n");
    try (Live live = new Live(jvm, Live::pause)) {
      assertThat(refusal(2, live.pid())).contains("has attach disabled");
      assertUntouched(live);
    }
  }

  @ParameterizedTest
  @Tag("jdk")
  @ValueSource(strings = {"-XX:-UsePerfData", "-Xrs"})
  void theseFlagsAreNoObstacle(String flag) throws Exception {
    try (Live live = new Live(Jvm.withoutAgent().flags(flag), Live::pause)) {
      assertThat(live.attach()).contains("is being watched");
      assertThat(live.finish().records("end")).hasSize(1);
    }
  }

  @Test
  @Tag("jdk")
  void dynamicAgentsAreDisabled() throws Exception {
    try (Live live =
        new Live(Jvm.withoutAgent().flags("-XX:-EnableDynamicAgentLoading"), Live::pause)) {
      assertThat(refusal(1, live.pid()))
          .contains("did not load the agent", "EnableDynamicAgentLoading");
      assertThat(live.finish().logs()).doesNotExist();
    }
  }

  @Test
  void noJvmAndNoProcess() throws Exception {
    Process sleeper = new ProcessBuilder("sleep", "600").start();
    try {
      assertThat(refusal(2, sleeper.pid())).contains("is not a JVM: it is sleep");
      assertThat(sleeper.isAlive()).isTrue();
    } finally {
      sleeper.destroyForcibly().waitFor();
    }
    assertThat(refusal(2, Integer.MAX_VALUE)).contains("does not exist");
  }

  @Test
  void anotherUsersProcess() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can start one");
    Process sleeper =
        new ProcessBuilder("setpriv", "--reuid=65534", "sh", "-c", "echo; exec sleep 600").start();
    try {
      assertThat(sleeper.getInputStream().read()).isNotNegative();
      assertThat(refusal(2, sleeper.pid())).contains("belongs to another user");
      assertThat(sleeper.isAlive()).isTrue();
    } finally {
      sleeper.destroyForcibly();
    }
  }
}
