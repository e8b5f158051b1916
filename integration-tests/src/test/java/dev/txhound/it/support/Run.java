package dev.txhound.it.support;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a JVM left behind. */
public final class Run {
  public static final String NETWORK = "network-in-transaction";
  public static final String FILE = "file-in-transaction";
  public static final String PROCESS = "process-in-transaction";
  public static final String HOLDING = "io-holding-connection";
  public static final String SECOND = "second-connection";
  public static final String WAIT = "wait-in-transaction";
  public static final String HELD = "held-connection";
  public static final String LEAKED = "leaked-transaction";
  public static final String LONG = "long-transaction";

  public static final String ZOMBIE_QUERY = "zombie-query";
  public static final String ZOMBIE_CALL = "zombie-call";

  private static final String UNKNOWN = "that txhound does not know;";

  public final Path folder;
  public final String out;
  public final String err;
  private JsonNode report;
  private boolean toleratesUnknown;

  public Run(Path folder, String out, String err) {
    this.folder = folder;
    this.out = out;
    this.err = err;
  }

  public static String txhound(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(List.of(Jvm.tool("java"), Jvm.QUICK_COMPILER, "-jar", Jvm.JAR));
    command.addAll(List.of(arguments));
    return Jvm.withoutAgent().command(command.toArray(new String[0])).out;
  }

  /**
   * For a program with a pool or a server of its own, of which the agent may say that it is
   * unknown.
   */
  public Run withUnknownLibrary(boolean has) {
    toleratesUnknown = has;
    return this;
  }

  public Path logs() {
    return folder.resolve("txhound");
  }

  public JsonNode report() throws Exception {
    if (report == null) {
      report =
          new ObjectMapper()
              .readTree(CommandLine.run("report", "--format", "json", logs().toString()));
    }
    return report;
  }

  public List<JsonNode> rows(String table) throws Exception {
    List<JsonNode> rows = new ArrayList<>();
    report().get(table).forEach(rows::add);
    return rows;
  }

  /** The findings of a run in which the agent had no problem. */
  public List<JsonNode> findings() throws Exception {
    assertThat(rows("problems"))
        .allMatch(problem -> toleratesUnknown && problem.asText().contains(UNKNOWN));
    return rows("findings");
  }

  public JsonNode onlyFinding(String rule) throws Exception {
    assertThat(findings())
        .as(err)
        .extracting(finding -> finding.get("rule").asText())
        .containsExactly(rule);
    return findings().get(0);
  }

  /** Each finding as "rule in method", in no order. */
  public List<String> verdicts() throws Exception {
    return findings().stream()
        .map(finding -> finding.get("rule").asText() + " in " + method(finding.get("site")))
        .collect(toList());
  }

  /** Each finding as "rule since method", with the method that began the hold. */
  public List<String> verdictsByOpener() throws Exception {
    return findings().stream()
        .map(
            finding ->
                finding.get("rule").asText() + " since " + method(finding.at("/transaction/site")))
        .collect(toList());
  }

  /** The bare name of a site's method. */
  public static String method(JsonNode site) {
    return site.asText().replaceFirst("\\(.*", "").replaceFirst(".*\\.", "");
  }

  /** Fails also if the agent saw no transaction, since then silence proves nothing. */
  public void assertClean() throws Exception {
    assertThat(findings()).as(err).isEmpty();
    assertThat(rows("transactions")).isNotEmpty();
  }

  /** All that the agent wrote, to the console and to disk. */
  public String written() throws IOException {
    StringBuilder text = new StringBuilder(err);
    for (Path file : logFiles()) {
      text.append(Files.readString(file));
    }
    return text.toString();
  }

  /** The records of one type, from all files. */
  public List<JsonNode> records(String type) throws IOException {
    List<JsonNode> records = new ArrayList<>();
    for (Path file : logFiles()) {
      new ObjectMapper()
          .readerFor(JsonNode.class)
          .<JsonNode>readValues(file.toFile())
          .forEachRemaining(records::add);
    }
    records.removeIf(record -> !record.get("type").asText().equals(type));
    return records;
  }

  public List<Path> logFiles() throws IOException {
    try (Stream<Path> files = Files.list(logs())) {
      return files.collect(toList());
    }
  }
}
