package dev.txhound.it.live;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Db.sql;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Steps.LOOPBACK;
import static dev.txhound.it.support.Steps.await;
import static dev.txhound.it.support.Steps.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.ShortClassPath;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Logs and limits over a long life. */
@ShortClassPath
class BoundedLogsIT {
  private static final int DISK_BYTES = 60_000;

  /** Each is a target of its own. */
  private static final List<String> EXTENSIONS =
      List.of(
          "txt pdf csv xml json html png jpg gif svg zip gz tar doc docx xls xlsx bin dat sql md yml ini eml ics"
              .split(" ", -1));

  private static void writeInTransaction(Connection c, int target) throws Exception {
    inTransaction(c, () -> new FileOutputStream("invoice." + EXTENSIONS.get(target)).close());
  }

  private static long bytesOfLogs() {
    return Stream.of(Objects.requireNonNullElse(new File("txhound").listFiles(), new File[0]))
        .mapToLong(File::length)
        .sum();
  }

  /** Twenty findings that recur, whose descriptions fill a part again and again. */
  private static void fillTheLog() throws Exception {
    try (Connection c = Db.Kind.H2.connect()) {
      for (int round = 0; round < 16; round++) {
        for (int target = 0; target < 20; target++) {
          writeInTransaction(c, target);
          assertThat(bytesOfLogs()).isLessThanOrEqualTo(DISK_BYTES);
        }
        Thread.sleep(200);
      }
    }
  }

  @Test
  void logsStayWithinDiskAcrossRestartsAndTheRestIsStillReported() throws Exception {
    Jvm jvm = Jvm.withAgent("disk=60KB");
    List<Path> ofFirst = jvm.run(BoundedLogsIT::fillTheLog).logFiles();
    Path notALog = Files.writeString(jvm.folder.resolve("txhound/notes.txt"), "mine");
    Run run = jvm.run(BoundedLogsIT::fillTheLog);

    assertThat(notALog).exists();
    Files.delete(notALog);
    assertThat(run.logFiles()).hasSizeGreaterThan(3).doesNotContainAnyElementsOf(ofFirst);
    assertThat(run.logFiles().stream().mapToLong(file -> file.toFile().length()).sum())
        .isBetween(DISK_BYTES / 2L, (long) DISK_BYTES);
    for (Path file : run.logFiles()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(run.logs())))
        .isEqualTo("rwx------");
    assertThat(run.findings()).hasSize(20);
    assertThat(
            Jvm.withoutAgent()
                .command(Jvm.tool("java"), "-jar", Jvm.JAR, "report", run.logs().toString())
                .err)
        .isEmpty();
  }

  @Test
  void aJvmWhoseWholeLogWasDeletedToMakeRoomKeepsCheckFromPassing() throws Exception {
    Jvm jvm = Jvm.withAgent("disk=60KB");
    Path guilty = jvm.run(() -> writeInTransaction(Db.Kind.H2.connect(), 0)).logFiles().get(0);
    Files.writeString(guilty, "\n".repeat(DISK_BYTES), StandardOpenOption.APPEND);
    Run clean = jvm.run(() -> inTransaction(Db.Kind.H2.connect(), () -> {}));
    assertThat(guilty).doesNotExist();
    assertThat(clean.findings()).isEmpty();
    assertThat(
            Jvm.withoutAgent()
                .exitingWith(2)
                .command(Jvm.tool("java"), "-jar", Jvm.JAR, "check", clean.logs().toString())
                .err)
        .contains("rolled away");
  }

  @Test
  void rollingLosesNoCount() throws Exception {
    Run run =
        Jvm.withAgent("disk=200KB")
            .run(
                () -> {
                  try (Connection c = Db.Kind.H2.connect()) {
                    for (int i = 0; i < 600; i++) {
                      writeInTransaction(c, i % 15);
                      Thread.sleep(3);
                    }
                  }
                });

    assertThat(run.logFiles()).hasSizeGreaterThan(1);
    assertThat(run.findings()).hasSize(15).allMatch(finding -> finding.get("count").asInt() == 40);
    assertThat(run.report().at("/transactions/0/count").asInt()).isEqualTo(600);
  }

  @Test
  void aLogThatIsDeletedUnderItsJvmGoesOnWhole() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = Db.Kind.H2.connect()) {
                    writeInTransaction(c, 0);
                    await(() -> bytesOfLogs() > 0);
                    File[] logs = new File("txhound").listFiles();
                    await(() -> Files.readString(logs[0].toPath()).contains("\"transactions\""));
                    Files.delete(logs[0].toPath());
                    writeInTransaction(c, 0);
                  }
                });

    assertThat(run.onlyFinding(FILE).get("count").asInt()).isEqualTo(1);
  }

  @Test
  void aStalledDiskHoldsUpNeitherTheProgramNorTheConsole() throws Exception {
    // Whoever opens a file that has a lease on it waits, as on a disk that hangs.
    String lease =
        "$SIG{IO} = sub {}; open(F, '<', $ARGV[0]) or die; sleep 1 until fcntl(F, 1024, 0); $| = 1; print '.'; sleep 1 while getppid() == $ARGV[1]";
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  await(() -> bytesOfLogs() > 0);
                  Process holder =
                      new ProcessBuilder(
                              "perl",
                              "-e",
                              lease,
                              new File("txhound").listFiles()[0].getPath(),
                              "" + ProcessHandle.current().pid())
                          .start();
                  assertThat(holder.getInputStream().read()).isEqualTo('.');
                  try (Connection c = Db.Kind.H2.connect()) {
                    writeInTransaction(c, 0);
                    await(BoundedLogsIT::isLogStalled);
                    for (int i = 0; i < 1000; i++) {
                      writeInTransaction(c, 1);
                    }
                  }
                  assertThat(isLogStalled()).isTrue();
                });

    assertThat(run.err).contains("/*.txt", "/*.pdf");
    assertThat(run.records("finding")).isEmpty();
  }

  private static boolean isLogStalled() {
    return Thread.getAllStackTraces().entrySet().stream()
        .anyMatch(
            thread ->
                thread.getKey().getName().equals("txhound-log")
                    && Arrays.toString(thread.getValue()).contains("RandomAccessFile.open"));
  }

  @Test
  void endlessRoutesSqlAndTargetsFoldIntoOther() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Connection c = Db.Kind.H2.connect();
                  HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
                  com.sun.net.httpserver.HttpHandler shop =
                      exchange -> {
                        try {
                          c.setAutoCommit(false);
                          for (int i = 0; i < 12; i++) {
                            sql(c, "SELECT 1 AS column" + i);
                          }
                          writeInTransaction(
                              c,
                              Math.min(
                                  EXTENSIONS.size() - 1,
                                  Integer.parseInt(exchange.getRequestURI().getQuery())));
                        } catch (Exception e) {
                          throw new IOException(e);
                        }
                        exchange.sendResponseHeaders(200, 1);
                        exchange.getResponseBody().write('.');
                        exchange.close();
                      };
                  server.start();
                  for (int i = 0; i < 35; i++) {
                    server.createContext("/route" + i, shop);
                    get(
                        "http://"
                            + LOOPBACK
                            + ":"
                            + server.getAddress().getPort()
                            + "/route"
                            + i
                            + "?"
                            + i);
                  }
                });

    assertThat(run.findings()).hasSize(21);
    assertThat(run.findings())
        .filteredOn(finding -> finding.get("target").asText().equals("other"))
        .singleElement()
        .satisfies(
            other -> {
              assertThat(other.get("count").asInt()).isEqualTo(15);
              assertThat(other.at("/transaction/sql").toString()).endsWith("\"other\"]");
            });
    assertThat(run.written()).contains("\"GET /route29\",\"other\"]").doesNotContain("route30");
  }

  @Test
  void recordsOnStandardErrorAreReadOutOfAMixedLog() throws Exception {
    Run run =
        Jvm.withAgent("records=stderr")
            .variable("OTEL_SERVICE_NAME", "checkout")
            .run(
                () -> {
                  try (Connection c = Db.Kind.H2.connect()) {
                    for (int i = 0; i < 3; i++) {
                      System.err.println("{\"level\":\"INFO\",\"format\":\"pdf\"}");
                      writeInTransaction(c, 0);
                    }
                  }
                });
    Path mixed =
        Files.writeString(
            run.folder.resolve("pod.log"), run.err.replaceAll("(?m)^", "[pod/shop-1/shop] "));
    Run report =
        Jvm.withoutAgent().command(Jvm.tool("java"), "-jar", Jvm.JAR, "report", mixed.toString());

    assertThat(run.logs()).doesNotExist();
    assertThat(run.err.lines().filter(line -> line.contains("\"seq\"")))
        .hasSizeGreaterThan(3)
        .allMatch(line -> line.matches(".*\"service\":\"checkout\",\"host\":\"[^\"]+\".*"));
    assertThat(run.err).contains("txhound: file-in-transaction (violation)");
    assertThat(report.out).startsWith("1 violation and 0 warnings in 3 transactions");
    assertThat(report.err).isEmpty();
  }
}
