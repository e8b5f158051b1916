package dev.txhound.cli;

import static dev.txhound.cli.SampleLog.MS;
import static dev.txhound.cli.SampleLog.borrows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Times {@code report} on a fleet's logs, which it leaves in {@code target/fleet}. */
class GigabyteBenchmark {
  private static final int JVMS = 100;
  private static final int LINES = 40;
  private static final int FINDINGS = 500;
  private static final Path FOLDER = Path.of("target", "fleet");

  private long transactions;

  @Test
  void aFleetsLogsAreMergedInASmallHeap() throws Exception {
    Files.createDirectories(FOLDER);
    for (int megabytes : List.of(250, 500, 1000)) {
      transactions = 0;
      for (int jvm = 0; jvm < JVMS; jvm++) {
        Files.writeString(
            FOLDER.resolve("txhound-1-" + jvm + ".jsonl"), log(jvm, megabytes * 1_000_000L / JVMS));
      }
      Path json = report("json", megabytes);
      long counted = 0;
      for (Object site : (List<?>) JSON.std.mapFrom(json.toFile()).get("transactions")) {
        counted += ((Number) ((Map<?, ?>) site).get("count")).longValue();
      }
      assertThat(counted).isEqualTo(transactions);
    }
    assertThat(report("html", 1000)).content().contains("from 100 JVMs");
  }

  private static Path report(String format, int megabytes)
      throws IOException, InterruptedException {
    Path output = Path.of("target", "fleet." + format);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    long startNanos = System.nanoTime();
    Process report =
        new ProcessBuilder(
                java,
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Cli.class.getName(),
                "report",
                "--format",
                format,
                FOLDER.toString())
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    // A process that has ended no longer tells its CPU time.
    Duration cpu = Duration.ZERO;
    while (!report.waitFor(20, TimeUnit.MILLISECONDS)) {
      cpu = report.info().totalCpuDuration().orElse(cpu);
    }
    assertThat(report.exitValue()).isZero();
    System.out.printf(
        "%5d MB as %s: %.1f s, and %.1f s of CPU%n",
        megabytes, format, (System.nanoTime() - startNanos) / 1e9, cpu.toMillis() / 1e3);
    return output;
  }

  /** Ten JVMs run at once, and each ten follow the last after nine days. */
  private String log(int jvm, long bytes) {
    Random random = new Random(jvm);
    SampleLog log = new SampleLog(jvm + "-fleet").after(jvm / 10 * 9L * 86_400L);
    log.add("start", "service", "shop", "host", "web-" + jvm % 10);
    for (int id = 0; id < FINDINGS; id++) {
      describe(log, id);
    }
    long written = 0;
    for (int line = 0; written < bytes; line++) {
      if (line == log.lines.size()) {
        addMinute(log, random);
      }
      written += log.lines.get(line).length() + 1;
    }
    return log.add("end").toString();
  }

  private static String site(int line) {
    return "com.shop.orders.Orders" + line + ".place(Orders" + line + ".java:40)";
  }

  private static void describe(SampleLog log, int id) {
    String call = "com.shop.clients.Client" + id + ".send(Client" + id + ".java:18)";
    List<String> stack = new ArrayList<>();
    for (int frame = 0; frame < 20; frame++) {
      stack.add("org.apache.catalina.core.Valve" + frame + ".invoke(Valve.java:" + id % 7 + ")");
    }
    stack.addAll(3, List.of(call, site(id % LINES)));
    String rule = id % 3 == 0 ? "io-holding-connection" : "network-in-transaction";
    log.finding(
        id,
        rule,
        "site",
        call,
        "transactionSite",
        site(id % LINES),
        "borrowSite",
        site(id % LINES),
        "stack",
        stack,
        "sql",
        List.of("UPDATE orders SET status = ? WHERE id = ?"));
  }

  private void addMinute(SampleLog log, Random random) {
    log.after(60);
    List<Map<String, Object>> sites = new ArrayList<>();
    long busyNanos = 0;
    for (int line = 0; line < LINES; line++) {
      List<Long> micros = new ArrayList<>();
      List<Long> counts = new ArrayList<>();
      for (int bucket = 0; bucket < 12; bucket++) {
        micros.add((long) (100_000 * Math.exp(random.nextGaussian())));
        counts.add(1L + random.nextInt(8));
      }
      long count = counts.stream().mapToLong(Long::longValue).sum();
      transactions += count;
      busyNanos += count * 160 * MS;
      sites.add(borrows(site(line), count, 10, 150));
      log.add(
          "transactions",
          "site",
          site(line),
          "count",
          count,
          "commits",
          count,
          "holdNanos",
          count * 160 * MS,
          "maxHoldNanos",
          9000 * MS,
          "dbNanos",
          count * 10 * MS,
          "ioNanos",
          count * 150 * MS,
          "bucketMicros",
          micros,
          "bucketCounts",
          counts);
      int id = random.nextInt(1 + random.nextInt(FINDINGS));
      log.add("repeats", "id", id, "count", count, "ioNanos", count * 150 * MS);
    }
    log.add(
        "pool",
        "pool",
        "main",
        "size",
        20,
        "database",
        "db",
        "spanMillis",
        60_000,
        "busyNanos",
        busyNanos,
        "maxInUse",
        8 + random.nextInt(5),
        "sites",
        sites);
  }
}
