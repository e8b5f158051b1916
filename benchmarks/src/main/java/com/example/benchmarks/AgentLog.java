package com.example.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** An agent that sees nothing costs nothing, so each measurement is held against its log. */
final class AgentLog {
  private static final Path DIR = Path.of("txhound-measured");
  static final String OPTION = "dir=" + DIR;

  private AgentLog() {}

  /** Before a JVM starts. One JVM with the agent runs at a time. */
  static void clear() throws IOException {
    FileSystemUtils.deleteRecursively(DIR);
  }

  /** After it has ended. */
  static void require(Variant variant, long leastTransactions, boolean violates)
      throws IOException {
    if (variant != Variant.TXHOUND) {
      return;
    }
    JsonNode report =
        new ObjectMapper().readTree(txhound("report", "--format=json", DIR.toString()));
    long transactions = 0;
    for (JsonNode site : report.path("transactions")) {
      transactions += site.get("count").asLong();
    }
    boolean violated = report.findValuesAsText("level").contains("violation");
    if (report.path("jvms").asInt() != 1
        || transactions < leastTransactions
        || violated != violates
        || !report.path("incomplete").isEmpty()) {
      throw new IOException(
          "the agent should have seen %d transactions and %s violation; see its log in %s"
              .formatted(leastTransactions, violates ? "a" : "no", DIR.toAbsolutePath()));
    }
  }

  static void attach(long pid) throws IOException {
    clear();
    txhound("attach", String.valueOf(pid), OPTION);
  }

  /** Writes a baseline of the violations of the last JVM. */
  static Path baseline() throws IOException {
    return Files.write(Path.of("known.txt"), txhound("baseline", DIR.toString()));
  }

  private static byte[] txhound(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Variant.JAVA, "-XX:TieredStopAtLevel=1", "-jar", System.getProperty("agent.jar")));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start()
        .getInputStream()
        .readAllBytes();
  }
}
