package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.PROCESS;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Files and child processes: a finding inside a transaction, and none outside it. */
class FilesAndProcessesIT {
  private static Path invoice(String extension) throws IOException {
    return Files.writeString(Path.of("SECRET-name." + extension), "total: 12");
  }

  private static List<String> targets(Run run) throws Exception {
    assertThat(run.written()).doesNotContain("SECRET");
    assertThat(run.findings())
        .allSatisfy(finding -> assertThat(finding.get("count").asInt()).isEqualTo(1));
    String folder = run.folder.toRealPath() + "/";
    return run.findings().stream()
        .map(finding -> finding.get("target").asText().replace(folder, ""))
        .collect(toList());
  }

  private static void outsideThenInside(Scenario work) throws Exception {
    work.run();
    inTransaction(work);
  }

  @Test
  void everyWayToOpenAFile() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Path source = invoice("source");
                  Path mapped = invoice("mapped");
                  Path stream = invoice("stream");
                  outsideThenInside(() -> new FileInputStream(stream.toFile()).close());
                  outsideThenInside(() -> new FileOutputStream("SECRET").close());
                  outsideThenInside(() -> new RandomAccessFile("SECRET.random", "rw").close());
                  outsideThenInside(() -> invoice("nio"));
                  outsideThenInside(() -> FileChannel.open(mapped).close());
                  outsideThenInside(
                      () ->
                          Files.copy(
                              source, Path.of("SECRET.copy"), StandardCopyOption.REPLACE_EXISTING));
                });

    assertThat(targets(run))
        .containsExactlyInAnyOrder("*.stream", "*", "*.random", "*.nio", "*.mapped", "*.source");
  }

  @Test
  void everyKindOfFileThatWasOpenedBeforehand() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  InputStream in = new FileInputStream(invoice("in").toFile());
                  OutputStream out = Files.newOutputStream(invoice("out"));
                  RandomAccessFile random = new RandomAccessFile(invoice("random").toFile(), "rw");
                  FileChannel channel = FileChannel.open(invoice("mapped"));
                  AsynchronousFileChannel asynchronous =
                      AsynchronousFileChannel.open(invoice("async"));
                  outsideThenInside(in::readAllBytes);
                  outsideThenInside(() -> out.write(1));
                  outsideThenInside(() -> random.writeLong(1));
                  outsideThenInside(() -> channel.map(FileChannel.MapMode.READ_ONLY, 0, 1));
                  outsideThenInside(() -> asynchronous.read(ByteBuffer.allocate(1), 0).get());
                });
    assertThat(targets(run))
        .containsExactlyInAnyOrder("*.in", "*.out", "*.random", "*.mapped", "*.async");
  }

  @Test
  void aDataFileCountsEvenWithTheWorkingFolderOnTheClassPath() throws Exception {
    Run run =
        Jvm.withAgent()
            .classPath("." + File.pathSeparator + Jvm.CLASS_PATH)
            .run(
                () -> {
                  Path data = invoice("data");
                  Files.writeString(Path.of("mail.template"), "Dear customer");
                  inTransaction(
                      () -> {
                        Files.readString(data);
                        Db.class.getResourceAsStream("/mail.template").readAllBytes();
                        Db.class.getResource("/mail.template").openStream().readAllBytes();
                      });
                });
    assertThat(targets(run)).containsExactly("*.data");
  }

  @Test
  void aNameThatTheLocaleCannotEncodeStillCounts() throws Exception {
    Run run =
        Jvm.withAgent()
            .variable("LC_ALL", "C")
            .run(() -> inTransaction(() -> new FileOutputStream("./SECRET-Zoë.pdf").close()));
    assertThat(targets(run)).containsExactly("*.pdf");
  }

  @Test
  void endlessFoldersFoldIntoOtherAndAreStillCounted() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  try (Connection c = Db.Kind.H2.connect()) {
                    for (int customer = 0; customer < 100; customer++) {
                      Path folder = Files.createDirectory(Path.of("customer" + customer));
                      inTransaction(c, () -> Files.writeString(folder.resolve("a.pdf"), ""));
                    }
                  }
                });
    assertThat(run.findings()).hasSize(21);
    assertThat(run.findings())
        .filteredOn(finding -> finding.get("target").asText().equals("other"))
        .singleElement()
        .extracting(finding -> finding.get("count").asInt())
        .isEqualTo(80);
  }

  @Test
  void startingAndWaitingForAProcessIsOneFinding() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () ->
                    outsideThenInside(
                        () -> {
                          Process process =
                              new ProcessBuilder("/bin/sh", "-c", "sleep 0.3 # SECRET").start();
                          process.getInputStream().readAllBytes();
                          process.waitFor();
                        }));
    assertThat(targets(run)).containsExactly("sh");
    assertThat(run.onlyFinding(PROCESS).get("ioMillis").asDouble()).isGreaterThanOrEqualTo(200);
  }

  @Test
  void waitingForAProcessThatWasStartedBeforehand() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  Process awaited = new ProcessBuilder("true").start();
                  Process read = new ProcessBuilder("sh", "-c", "echo SECRET; read never").start();
                  Process watched = new ProcessBuilder("cat").start();
                  inTransaction(awaited::waitFor);
                  inTransaction(() -> read.getInputStream().read());
                  inTransaction(
                      () ->
                          assertThatThrownBy(() -> watched.onExit().get(10, TimeUnit.MILLISECONDS))
                              .isInstanceOf(TimeoutException.class));
                  watched.destroy();
                });
    assertThat(targets(run)).containsExactlyInAnyOrder("true", "sh", "cat");
  }
}
