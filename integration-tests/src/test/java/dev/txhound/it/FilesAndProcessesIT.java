package dev.txhound.it;

import static dev.txhound.it.support.Db.inTransaction;
import static dev.txhound.it.support.Run.FILE;
import static dev.txhound.it.support.Run.PROCESS;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.txhound.it.support.Db;
import dev.txhound.it.support.Jvm;
import dev.txhound.it.support.Run;
import dev.txhound.it.support.Scenario;
import dev.txhound.it.support.ShortClassPath;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Files and child processes: a finding inside a transaction, and none outside it. */
@Tag("jdk")
@ShortClassPath
class FilesAndProcessesIT {
  private static Path invoice(String extension) throws IOException {
    return Files.writeString(Path.of("SECRET-name." + extension), "total: 12");
  }

  private static List<String> targets(Run run) throws Exception {
    assertThat(run.written()).doesNotContain("SECRET");
    assertThat(run.findings())
        .allSatisfy(finding -> assertThat(finding.get("count").asInt()).isEqualTo(1));

    return run.findings().stream()
        .map(finding -> finding.get("target").asText().replaceFirst("^/(\\w+/)?\\*\\*/", ""))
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
                  Path source = invoice("csv");
                  Path mapped = invoice("bin");
                  Path stream = invoice("txt");
                  outsideThenInside(() -> new FileInputStream(stream.toFile()).close());
                  outsideThenInside(() -> new FileOutputStream("SECRET").close());
                  outsideThenInside(() -> new RandomAccessFile("SECRET.dat", "rw").close());
                  outsideThenInside(() -> invoice("xml"));
                  outsideThenInside(() -> FileChannel.open(mapped).close());
                  outsideThenInside(
                      () ->
                          Files.copy(
                              source, Path.of("SECRET.copy"), StandardCopyOption.REPLACE_EXISTING));
                });

    assertThat(targets(run))
        .containsExactlyInAnyOrder("*.txt", "*", "*.dat", "*.xml", "*.bin", "*.csv");
  }

  @Test
  void everyKindOfFileThatWasOpenedBeforehand() throws Exception {
    Run run =
        Jvm.withAgent()
            .run(
                () -> {
                  InputStream in = new FileInputStream(invoice("txt").toFile());
                  OutputStream out = Files.newOutputStream(invoice("log"));
                  RandomAccessFile random = new RandomAccessFile(invoice("dat").toFile(), "rw");
                  FileChannel channel = FileChannel.open(invoice("bin"));
                  AsynchronousFileChannel asynchronous =
                      AsynchronousFileChannel.open(invoice("csv"));
                  outsideThenInside(in::readAllBytes);
                  outsideThenInside(() -> out.write(1));
                  outsideThenInside(() -> random.writeLong(1));
                  outsideThenInside(() -> channel.map(FileChannel.MapMode.READ_ONLY, 0, 1));
                  outsideThenInside(() -> asynchronous.read(ByteBuffer.allocate(1), 0).get());
                });
    assertThat(targets(run)).containsExactlyInAnyOrder("*.txt", "*.log", "*.dat", "*.bin", "*.csv");
  }

  @Test
  void aDataFileCountsEvenWithTheWorkingFolderOnTheClassPath() throws Exception {
    Run run =
        Jvm.withAgent()
            .classPath("." + File.pathSeparator + Jvm.CLASS_PATH)
            .run(
                () -> {
                  Path data = invoice("json");
                  Files.writeString(Path.of("mail.template"), "Dear customer");
                  inTransaction(
                      () -> {
                        Files.readString(data);
                        Db.class.getResourceAsStream("/mail.template").readAllBytes();
                        Db.class.getResource("/mail.template").openStream().readAllBytes();
                      });
                });
    assertThat(targets(run)).containsExactly("*.json");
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
  void aFolderForEachCustomerIsOneFinding() throws Exception {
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
    assertThat(run.onlyFinding(FILE).get("count").asInt()).isEqualTo(100);
    assertThat(run.written()).doesNotContain("customer7");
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
