package dev.txhound.it.live;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.NETWORK;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static dev.txhound.it.support.Steps.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verifyNoInteractions;

import com.zaxxer.hikari.HikariDataSource;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Remote;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Services;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.Mockito;

/** Beside other agents, and on runtimes that are out of the ordinary. */
class NeighboursIT {
  private static final Path AGENTS = Path.of("target/agents").toAbsolutePath();

  /** One violation and its clean twin, with nothing but the JDK and H2. */
  private static final String SHOP =
      String.join(
          "\n",
          "package shop;",
          "public class Shop {",
          "  public static void main(String[] args) throws Exception {",
          "    try (var c = java.sql.DriverManager.getConnection(\"jdbc:h2:mem:\")) {",
          "      c.setAutoCommit(false);",
          "      c.createStatement().execute(\"SELECT 1\");",
          "      new java.io.FileOutputStream(\"invoice.txt\").close();",
          "      c.commit();",
          "      new java.io.FileOutputStream(\"receipt.pdf\").close();",
          "    }",
          "  }",
          "}");

  @AutoClose private final Remote remote = new Remote();

  private static String txhound() {
    return "-javaagent:" + Jvm.JAR;
  }

  private static String jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }

  private static Jvm inOrder(boolean txhoundFirst, String other) throws IOException {
    return Jvm.withoutAgent()
        .variable("TXHOUND_LONG", "10m")
        .flags(txhoundFirst ? txhound() : other, txhoundFirst ? other : txhound());
  }

  private static void payBothWays(String gateway) throws Exception {
    DataSource pool = Db.Kind.POSTGRESQL.pool(true);
    ExecutorService workers = Executors.newSingleThreadExecutor();
    try (Connection c = pool.getConnection()) {
      inTransaction(c, () -> get(gateway));
      inTransaction(c, () -> workers.submit(() -> read(gateway)).get());
      inTransaction(c, () -> {});
    }
    get(gateway);
  }

  private static void assertBothWaysFound(Run run) throws Exception {
    assertThat(run.verdicts()).containsExactlyInAnyOrder(NETWORK + " in get", NETWORK + " in read");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void openTelemetry(boolean txhoundFirst) throws Exception {
    String gateway = remote.http();
    Run run =
        inOrder(txhoundFirst, "-javaagent:" + AGENTS.resolve("opentelemetry-javaagent.jar"))
            .flags(
                "-Dotel.traces.exporter=console",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none")
            .run(() -> payBothWays(gateway));

    assertBothWaysFound(run);
    assertThat(run.err)
        .as("its spans")
        .contains("io.opentelemetry.jdbc", "io.opentelemetry.http-url-connection")
        .doesNotContain("] ERROR ");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jacoco(boolean txhoundFirst) throws Exception {
    String gateway = remote.http();
    Run run =
        inOrder(
                txhoundFirst,
                "-javaagent:"
                    + AGENTS.resolve("org.jacoco.agent-runtime.jar")
                    + "=classdumpdir=seen")
            .run(() -> payBothWays(gateway));

    assertBothWaysFound(run);
    assertThat(Files.readString(run.folder.resolve("jacoco.exec"), ISO_8859_1))
        .contains("dev/txhound/it/support/Db");
    // JaCoCo matches coverage to a class by the bytes that it was given.
    try (Stream<Path> seen = Files.list(run.folder.resolve("seen/dev/txhound/it/support"))) {
      assertThat(seen.filter(file -> file.getFileName().toString().startsWith("Db.")))
          .singleElement()
          .satisfies(
              file ->
                  assertThat(file)
                      .hasSameBinaryContentAs(
                          Path.of(jarOf(Db.class), "dev/txhound/it/support/Db.class")));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mockitoAsAnAgent(boolean txhoundFirst) throws Exception {
    String gateway = remote.http();
    assertBothWaysFound(
        inOrder(txhoundFirst, "-javaagent:" + jarOf(Mockito.class))
            .classPath(Jvm.classPathWithout("spring-test"))
            .run(
                () -> {
                  // These are changed in place, after the hooks were woven into them.
                  Object[] mocks = {
                    mock(Socket.class),
                    mock(HikariDataSource.class),
                    mock(org.postgresql.jdbc.PgConnection.class)
                  };
                  payBothWays(gateway);
                  verifyNoInteractions(mocks);
                }));
  }

  private static Jvm withCompiledShop(String moduleInfo) throws Exception {
    Jvm jvm = Jvm.withoutAgent().variable("TXHOUND_LONG", "10m");
    Files.writeString(jvm.folder.resolve("Shop.java"), SHOP);
    Files.writeString(jvm.folder.resolve("module-info.java"), moduleInfo);
    jvm.command(Jvm.tool("javac"), "-d", "classes", "Shop.java", "module-info.java");
    jvm.command(Jvm.tool("jar"), "cf", "shop.jar", "-C", "classes", ".");
    return jvm;
  }

  private static void assertShopsFinding(Run run) throws Exception {
    assertThat(run.onlyFinding(FILE).get("site").asText()).isEqualTo("shop.Shop.main(Shop.java:7)");
    assertThat(run.out).isEmpty();
    assertThat(run.err).startsWith("txhound: " + FILE);
  }

  @Test
  @Tag("jdk")
  void theModulePath() throws Exception {
    assertShopsFinding(
        withCompiledShop("module shop { requires java.sql; }")
            .command(
                Jvm.tool("java"),
                txhound(),
                "-p",
                "shop.jar" + File.pathSeparator + jarOf(org.h2.Driver.class),
                "--add-modules",
                "ALL-MODULE-PATH,java.naming",
                "-m",
                "shop/shop.Shop"));
  }

  @Test
  @Tag("jdk")
  void appCds() throws Exception {
    Jvm jvm = withCompiledShop("module shop { requires java.sql; }");
    String java = Jvm.tool("java");
    String classPath = "shop.jar" + File.pathSeparator + jarOf(org.h2.Driver.class);
    jvm.command(java, "-Xshare:off", "-XX:DumpLoadedClassList=list", "-cp", classPath, "shop.Shop");
    jvm.command(
        java,
        "-Xshare:dump",
        "--add-modules=java.instrument",
        "-XX:SharedClassListFile=list",
        "-XX:SharedArchiveFile=shop.jsa",
        "-cp",
        classPath);
    Run run =
        jvm.command(
            java,
            "-Xshare:on",
            "-XX:SharedArchiveFile=shop.jsa",
            "-Xlog:class+load:file=loaded",
            txhound(),
            "-cp",
            classPath,
            "shop.Shop");

    assertShopsFinding(run);
    assertThat(run.folder.resolve("loaded"))
        .content()
        .contains("org.h2.engine.DbSettings source: shared objects file");
  }

  @Test
  @Tag("jdk")
  void aRuntimeWithoutJavaSqlOrTheAttachModuleRunsTheAgentAndItsCommands() throws Exception {
    Jvm jvm = Jvm.withoutAgent();
    Files.writeString(
        jvm.folder.resolve("Waits.java"),
        "class Waits { public static void main(String[] a) throws Exception { new java.io.FileOutputStream(\"up\").close(); System.in.read(); } }");
    jvm.command(Jvm.tool("javac"), "Waits.java");
    jvm.command(
        Jvm.tool("jlink"), "--add-modules", "java.instrument,java.logging", "--output", "runtime");
    String java = jvm.folder.resolve("runtime/bin/java").toString();

    for (String flag : List.of(txhound(), "-Xss1m")) {
      Files.deleteIfExists(jvm.folder.resolve("up"));
      Process service =
          new ProcessBuilder(java, flag, "-cp", ".", "Waits")
              .directory(jvm.folder.toFile())
              .start();
      try (OutputStream keepsItRunning = service.getOutputStream()) {
        await(() -> Files.exists(jvm.folder.resolve("up")));
        int port = Services.freePort();
        Run attach =
            jvm.command(java, "-jar", Jvm.JAR, "attach", "" + service.pid(), "metrics=" + port);
        assertThat(attach.err).isEmpty();
        assertThat(read("http://" + LOOPBACK + ":" + port + "/metrics"))
            .contains("txhound_agent_info");
        assertThat(jvm.command(java, "-jar", Jvm.JAR, "top", "--once", "" + service.pid()).out)
            .contains("No findings");
      }
      Run run = jvm.await(service);
      assertThat(run.err).doesNotContain("txhound:");
      assertThat(run.findings()).isEmpty();
    }
  }
}
