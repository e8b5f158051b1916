package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.LONG;
import static dev.txhound.it.support.Steps.await;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import dev.txhound.it.support.ShortClassPath;
import dev.txhound.it.support.Steps;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent as a guest: what the host sees of it, and what happens when things go wrong. */
@ShortClassPath
class HostIT {
  private static Object[] ballast;

  private static void violateTwice() throws Exception {
    for (int i = 0; i < 2; i++) {
      inTransaction(() -> new FileOutputStream("invoice.txt").close());
      Thread.sleep(300);
    }
    System.out.print("done");
  }

  private static List<String> messages(Run run) {
    return run.err.lines().filter(line -> !line.startsWith(" ")).collect(toList());
  }

  @Test
  void theJarShowsTheHostNothingButItsEntryPoint() throws Exception {
    try (JarFile jar = new JarFile(Jvm.JAR)) {
      assertThat(
              jar.stream()
                  .map(JarEntry::getName)
                  .filter(
                      name -> !name.endsWith("/") && !name.matches("dev/txhound/private/.*\\.bin")))
          .containsExactlyInAnyOrder(
              "META-INF/MANIFEST.MF",
              "META-INF/txhound/LICENSE",
              "META-INF/txhound/NOTICE",
              "dev/txhound/boot/Agent.class",
              "dev/txhound/boot/PrivateClassLoader.class");
    }
  }

  @ParameterizedTest
  @Tag("jdk")
  @ValueSource(strings = {"mode=report", "mode=fail"})
  void aCleanRunIsSilentAndEveryWovenClassVerifies(String mode) throws Exception {
    Run run =
        Jvm.withAgent(mode)
            .flags("-Xverify:all")
            .classPath(Jvm.CLASS_PATH)
            .run(
                () -> {
                  inTransaction(() -> {});

                  assertThat(
                          Object.class
                              .getModule()
                              .isOpen("jdk.internal.misc", Db.class.getModule()))
                      .isFalse();
                });
    assertThat(run.out + run.err).isEmpty();
    run.assertClean();
  }

  @Test
  @Tag("jdk")
  void settingsThatMainMakesStillTakeEffect() throws Exception {
    Run run = Jvm.withAgent().runMain(LateSettings.class);
    assertThat(run.onlyFinding(FILE).get("site").asText()).contains("LateSettings.main");
  }

  /** No scenario, since reading one would itself start the JDK's networking. */
  public static final class LateSettings {
    public static void main(String[] args) throws Exception {
      Thread.sleep(1000);
      System.setProperty("user.timezone", "Asia/Kathmandu");
      System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
      System.setProperty("java.net.preferIPv4Stack", "true");
      assertThat(TimeZone.getDefault().getID()).isEqualTo("Asia/Kathmandu");
      assertThat(ForkJoinPool.getCommonPoolParallelism()).isEqualTo(7);
      assertThatThrownBy(() -> DatagramChannel.open(StandardProtocolFamily.INET6))
          .isInstanceOf(UnsupportedOperationException.class);
      inTransaction(Db.Kind.H2.connect(), () -> new FileOutputStream("invoice.txt").close());
    }
  }

  @Test
  void anUnwritableFolderIsSaidOnce() throws Exception {
    Jvm jvm = Jvm.withAgent("dir=a-file/logs");
    Files.createFile(jvm.folder.resolve("a-file"));
    assertRunsOnAndSaysOnce(jvm.run(HostIT::violateTwice), "cannot write the log");
  }

  @Test
  void aFullDiskIsSaidOnce() throws Exception {
    Jvm jvm =
        Jvm.withAgent()
            .launchedBy("/bin/sh", "-c", "ulimit -f 1; exec \"$@\"", "sh")
            .flags("-XX:-UsePerfData");
    Run run = jvm.run(HostIT::violateTwice);
    assertRunsOnAndSaysOnce(run, "cannot write the log");
    assertThat(run.report().get("jvms").asInt()).isEqualTo(1);
  }

  @Test
  void aLogThatBecomesWritableLosesNothing() throws Exception {
    Jvm jvm = Jvm.withAgent();
    Files.createFile(jvm.folder.resolve("txhound"));
    Run run =
        jvm.run(
            () -> {
              violateTwice();
              Files.delete(Path.of("txhound"));
            });
    assertThat(run.rows("findings"))
        .singleElement()
        .extracting(finding -> finding.get("count").asInt())
        .isEqualTo(2);
  }

  @Test
  @Tag("jdk")
  void aHookThatThrowsIsSaidOnce() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  for (int i = 0; i < 2; i++) {
                    List<String> command = commandThatTripsTheAgent();
                    inTransaction(
                        () -> assertThat(new ProcessBuilder(command).start()).isNotNull());
                  }
                  violateTwice();
                });
    assertRunsOnAndSaysOnce(run, "an internal fault was contained");
    assertThat(run.written()).doesNotContain("SECRET");
  }

  @Test
  @Tag("jdk")
  void aFullHeapEndsNoThreadOfTheAgentAndIsSaid() throws Exception {
    int port = Services.freePort();
    Run run =
        Jvm.withAgent("metrics=" + port)
            .flags("-Xmx48m")
            .exitingWith(9)
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  inTransaction(c, () -> {});
                  await(() -> isServed(port, "txhound_"));
                  for (int i = 0; i < 3; i++) {
                    keepTheHeapFull();
                  }
                  inTransaction(c, () -> new FileOutputStream("invoice.txt").close());
                  await(() -> Steps.isLogged(FILE));
                  await(() -> isServed(port, "txhound_findings_total"));
                  Thread.sleep(500);
                  // So only threads that are alive can have written anything.
                  Runtime.getRuntime().halt(9);
                });
    assertThat(run.rows("findings")).hasSize(1);
    assertThat(run.err).contains("txhound: " + FILE, "ran out of memory");
  }

  private static boolean isServed(int port, String metric) {
    try {
      return Steps.read("http://" + Steps.LOOPBACK + ":" + port + "/metrics").contains(metric);
    } catch (IOException notYet) {
      return false;
    }
  }

  private static void keepTheHeapFull() throws InterruptedException {
    // Linked while there is room.
    Thread.sleep(1);
    for (int size = 1 << 20; size > 0; size >>= 2) {
      try {
        while (true) {
          ballast = new Object[] {ballast, new byte[size]};
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces fill what is left.
      }
    }
    Thread.sleep(300);
    ballast = null;
  }

  @Test
  @Tag("jdk")
  void lettersOutsideAsciiSurviveTheLocaleC() throws Exception {
    Jvm jvm = Jvm.withAgent().variable("LC_ALL", "C");
    Run run =
        jvm.run(
            () -> {
              Connection c = Db.Kind.H2.connect();
              inTransaction(
                  c,
                  () -> {
                    sql(c, "SELECT 1 AS größe");
                    new FileOutputStream("invoice.txt").close();
                  });
            });
    assertThat(run.err).contains("größe");
    assertThat(jvm.command(Jvm.tool("java"), "-jar", Jvm.JAR, "report").out).contains("größe");
  }

  /** Only the agent asks this list for an element. */
  private static List<String> commandThatTripsTheAgent() {
    return new ArrayList<>(List.of("true")) {
      @Override
      public String get(int index) {
        throw new IllegalStateException("SECRET");
      }
    };
  }

  private static void assertRunsOnAndSaysOnce(Run run, String problem) {
    assertThat(run.out).isEqualTo("done");
    assertThat(messages(run)).hasSize(2).contains("txhound: file-in-transaction (violation)");
    assertThat(run.err).containsOnlyOnce(problem);
  }

  @Test
  @Tag("jdk")
  void aHookThatDoesNotFireIsRecorded() throws Exception {
    Jvm jvm = Jvm.withAgent();
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Unweaver.class.getName());
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    new JarOutputStream(Files.newOutputStream(jvm.folder.resolve("unweaver.jar")), manifest)
        .close();
    Run run = jvm.flags("-javaagent:unweaver.jar").run(() -> inTransaction(() -> {}));
    assertThat(run.rows("problems"))
        .extracting(JsonNode::asText)
        .singleElement()
        .asString()
        .contains("java.net.Socket.connect", "does not fire");
    assertThat(Run.txhound("report", run.logs().toString())).startsWith("Incomplete: no findings");
  }

  /** Another agent, which throws away what was woven into {@code Socket}. */
  public static final class Unweaver implements ClassFileTransformer {
    private final byte[] original;

    private Unweaver(byte[] original) {
      this.original = original;
    }

    public static void premain(String options, Instrumentation instrumentation) throws Exception {
      instrumentation.addTransformer(
          new Unweaver(Object.class.getResourceAsStream("/java/net/Socket.class").readAllBytes()),
          true);
      instrumentation.retransformClasses(Socket.class);
    }

    @Override
    public byte[] transform(
        ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
      return "java/net/Socket".equals(name) ? original : null;
    }
  }

  @Test
  void aBadOptionStopsTheJvmBeforeMain() throws Exception {
    Run run = Jvm.withAgent("mode=blok").exitingWith(2).run(() -> System.out.print("main ran"));
    assertThat(run.out).isEmpty();
    assertThat(run.err.lines()).singleElement().asString().contains("'blok'", "'block'");
  }

  @Test
  void optionsComeFromAllFourSources() throws Exception {
    Jvm jvm =
        Jvm.withAgent("dir=txhound")
            .flags("-Dtxhound.dir=lost", "-Dtxhound.mode=fail")
            .variable("TXHOUND_MODE", "off")
            .variable("TXHOUND_CONFIG", "a.properties")
            .variable("TXHOUND_PORT", "80");
    Files.writeString(
        jvm.folder.resolve("a.properties"),
        "mode=block\nviolations=long-transaction\nlong=1ms\nignore=" + FILE);
    Run run = jvm.variable("TXHOUND_LONG", "").exitingWith(3).run(HostIT::violateTwice);
    assertThat(run.onlyFinding(LONG).get("level").asText()).isEqualTo("violation");
    assertThat(run.err).containsOnlyOnce("TXHOUND_PORT");
  }

  @Test
  void theFlagGivenTwiceWatchesOnce() throws Exception {
    Run run = Jvm.withAgent().flags("-javaagent:" + Jvm.JAR).run(HostIT::violateTwice);
    assertThat(run.onlyFinding(FILE).get("count").asInt()).isEqualTo(2);
  }

  @Test
  @Tag("jdk")
  void staysOffInToolsButNotInASourceFileProgram() throws Exception {
    Jvm jvm = Jvm.withoutAgent().variable("JAVA_TOOL_OPTIONS", "-javaagent:" + Jvm.JAR);
    Files.writeString(
        jvm.folder.resolve("Hello.java"), "class Hello { public static void main(String[] a) {} }");
    jvm.command(Jvm.tool("javac"), "-d", "classes", "Hello.java");
    jvm.command(Jvm.tool("keytool"), "-help");
    assertThat(jvm.command(Jvm.tool("java"), "-jar", Jvm.JAR, "--version").out)
        .matches("txhound \\d.*\\R");
    assertThat(jvm.folder.resolve("txhound")).doesNotExist();
    assertThat(jvm.command(Jvm.tool("java"), "Hello.java").logs()).isNotEmptyDirectory();
  }

  @Test
  void onJava8ItPrintsOneLineAndTheProgramRuns() throws Exception {
    String jdk8 = System.getProperty("it.jdk8", "");
    assumeTrue(!jdk8.isEmpty(), "needs -Dit.jdk8");
    Jvm jvm = Jvm.withoutAgent();
    Files.writeString(
        jvm.folder.resolve("Hello.java"),
        "class Hello { public static void main(String[] a) { System.out.print(42); } }");
    jvm.command(jdk8 + "/bin/javac", "Hello.java");
    Run run = jvm.command(jdk8 + "/bin/java", "-javaagent:" + Jvm.JAR, "-cp", ".", "Hello");
    assertThat(run.out).isEqualTo("42");
    assertThat(run.err.lines()).singleElement().asString().contains("Java 11 or newer");
  }
}
