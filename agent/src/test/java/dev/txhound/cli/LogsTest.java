package dev.txhound.cli;

import static dev.txhound.cli.SampleLog.PAY;
import static dev.txhound.report.Words.number;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Gzipped, rolled, damaged and oversized logs. */
class LogsTest extends CommandTestBase {
  private static byte[] gzip(Object text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.toString().getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private int runOn(InputStream input, String... arguments) {
    InputStream before = System.in;
    System.setIn(input);
    try {
      return run(arguments);
    } finally {
      System.setIn(before);
    }
  }

  /** Twelve parts of three records each, a minute apart. */
  private void saveParts() throws IOException {
    SampleLog log = new SampleLog("7-a");
    for (int part = 0; part < 12; part++) {
      log.add("start", "part", part).finding(1, "long-transaction", "count", part == 0 ? 1 : 0);
      log.add("transactions", "site", PAY, "count", 1).after(60);
      String text = String.join("\n", log.lines.subList(3 * part, 3 * part + 3)) + "\n";
      save(part(part), part < 11 ? text : text + log.add("end").lines.get(36));
    }
  }

  private static String part(int number) {
    return "txhound-1-7-a" + (number == 0 ? "" : "." + number) + ".jsonl";
  }

  @Test
  void gzippedLogsReadLikePlainOnes() throws IOException {
    Files.write(folder.resolve("a.jsonl.gz"), gzip(log()));
    assertThat(report()).isEqualToNormalizingNewlines(resource("format-1.txt"));
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void joinedGzipFilesAreReadFromASlowPipe() throws IOException {
    InputStream pipe =
        new SequenceInputStream(
            new ByteArrayInputStream(gzip(log())),
            new ByteArrayInputStream(gzip(log().replace("41-k3x9", "42-z"))));
    assertThat(runOn(pipe, "report", "-")).isZero();
    assertThat(out.toString()).contains("from 2 JVMs");
  }

  @Test
  void aTruncatedGzipFileLosesOnlyItsTail() throws IOException {
    SampleLog log = new SampleLog("a");
    for (int i = 0; i < 2000; i++) {
      log.add("transactions", "site", PAY, "count", 1);
    }
    byte[] whole = gzip(log);
    Files.write(folder.resolve("a.jsonl.gz"), Arrays.copyOf(whole, whole.length * 3 / 4));
    Files.write(folder.resolve("b.jsonl.gz"), Arrays.copyOf(whole, 4));
    assertThat(number("transactions/0/count")).isBetween(1200.0, 1999.0);
    assertThat(err.toString())
        .contains("a.jsonl.gz: its compressed data is cut short", "b.jsonl.gz");
  }

  @Test
  void partsThatWereRolledAwayAreNoDamageButKeepCheckFromPassing() throws IOException {
    saveParts();
    save("txhound.lock", "7");
    save("gc.log", "[0.004s][info][gc] Using G1\n");
    save("data.jsonl", "{\"format\":\"csv\"}\n");
    assertThat(run("check", folder.toString())).isZero();
    Files.delete(folder.resolve(part(0)));
    Files.delete(folder.resolve(part(1)));
    assertThat(report()).contains("in 10 transactions", "Older records of 1 JVM were rolled away");
    assertThat(reported("wholeFrom")).isEqualTo("2026-12-30T10:02:00Z");
    assertThat(report("--since", "2026-12-30T10:05Z")).doesNotContain("rolled");
    assertThat(err.toString()).isEmpty();
    assertThat(run("check", folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("cannot pass: older records were rolled away");
  }

  @Test
  void aFileThatVanishesBeforeItIsReadWasRolledAway() throws IOException {
    saveParts();
    Path doomed = folder.resolve("txhound-0-6-z.jsonl");
    Files.writeString(doomed, log());
    InputStream roller =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public void close() throws IOException {
            Files.delete(doomed);
          }
        };
    assertThat(runOn(roller, "report", "-", folder.toString())).isZero();
    assertThat(out.toString())
        .contains("from 1 JVM", "Rolled away while the logs were read: 1 file");
    Files.writeString(doomed, log());
    assertThat(runOn(roller, "check", "-", folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("rolled away");
  }

  @Test
  void damagedLinesAreCountedAndNamedHoweverLongOrAbsurd() throws IOException {
    SampleLog log = new SampleLog("a").checkouts(12, 5);
    log.lines.add(2, "x".repeat(5 << 20));
    log.lines.add(4, "{\"format\":1,\"jvm\":\"a\",\"seq\":1e30}");
    log.lines.add(6, "{\"format\":1,\"jvm\":\"a\",\"seq\":9,\"x\":" + "[".repeat(5000));
    log.lines.add(
        "{\"format\":1,\"jvm\":\"a\",\"seq\":9000000000000000000,\"time\":-5,\"type\":\"pool\"}");
    save("a.jsonl", log);
    assertThat(number("pools/0/sizing/sites/0/dryRate")).isEqualTo(25);
    assertThat(list("losses"))
        .containsExactly(
            folder.resolve("a.jsonl") + ": skipped 3 damaged lines, from line 3, then 5, 7",
            "records of JVM a are missing");
  }

  @Test
  void shuffledCopiesCountOnce() throws IOException {
    SampleLog log = new SampleLog("a").checkouts(300, 5);
    for (String name : List.of("a.jsonl", "b.jsonl")) {
      Collections.shuffle(log.lines, new Random(name.hashCode()));
      save(name, log);
    }
    assertThat(number("pools/0/borrows")).isEqualTo(1500);
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void endlessTargetsFoldAndAreStillCounted() throws IOException {
    SampleLog log = new SampleLog("a");
    for (int id = 1; id <= 10_500; id++) {
      log.finding(id, "network-in-transaction", "target", "host-" + id, "ioNanos", 1);
    }
    save("a.jsonl", log);
    assertThat(report())
        .startsWith("Incomplete: 10,001 violations")
        .containsPattern("in 500 transactions\\s+call +send to other");
  }
}
