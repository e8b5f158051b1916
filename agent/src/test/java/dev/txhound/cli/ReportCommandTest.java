package dev.txhound.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest extends CommandTestBase {
  @Test
  void text() throws IOException {
    save("a.jsonl", log());
    assertThat(report()).isEqualToNormalizingNewlines(resource("format-1.txt"));
    assertThat(err.toString()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"format-1", "format-1-pools"})
  void json(String golden) throws IOException {
    save("a.jsonl", resource(golden + ".jsonl"));
    assertThat(run("report", "--format", "json", folder.toString())).isZero();
    assertThat(JSON.std.mapFrom(out.toString()))
        .isEqualTo(JSON.std.mapFrom(resource(golden + ".json")));
  }

  @Test
  void aCopyCountsOnceHoweverItWasSavedOrOrdered() throws IOException {
    List<String> lines = log().lines().collect(toList());
    Collections.reverse(lines);
    save("a.jsonl", "\uFEFF" + String.join("\r\n\r\n", lines));
    save("b.jsonl", log());
    assertThat(report()).isEqualToNormalizingNewlines(resource("format-1.txt"));
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void wholeNumbersMayHaveAPoint() throws IOException {
    save("a.jsonl", log().replaceAll("(\":\\d+)([,}])", "$1.0$2"));
    assertThat(report()).isEqualToNormalizingNewlines(resource("format-1.txt"));
  }

  @Test
  void jvmsAddUp() throws IOException {
    save("a.jsonl", log());
    save("b.jsonl", log().replace("41-k3x9", "42-zzzz"));
    assertThat(report())
        .startsWith("Incomplete: 1 violation and 1 warning in 24 transactions from 2 JVMs.")
        .contains("19.3 s of connection time in 24 transactions");
  }

  @Test
  void aTornLineLosesOnlyItselfEvenWhereLogsWereJoined() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes("{\"format\":1,\"jvm\":\"caf".getBytes(UTF_8));
    bytes.write(0xC3);
    bytes.writeBytes((log() + "{\"format\":1,\"jv").getBytes(UTF_8));
    Files.write(folder.resolve("a.jsonl"), bytes.toByteArray());
    assertThat(report().replaceFirst(".*a\\.jsonl: skipped.*\\R", ""))
        .isEqualToNormalizingNewlines(resource("format-1.txt"));
    assertThat(err.toString()).contains("a.jsonl: skipped 2 damaged lines, from line 1");
  }

  @Test
  void aNewerFormatIsRefusedByName() throws IOException {
    save("a.jsonl", log());
    save("future.jsonl", "{\"format\":2,\"kind\":\"start\"}\n");
    assertThat(run("report", folder.toString())).isEqualTo(1);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("future.jsonl is in log format 2");
  }

  @Test
  void usersTextCannotSteerTheTerminal() throws IOException {
    save("a.jsonl", log().replace("UPDATE orders", "\\u001b[2J @|red %s|@\\n"));
    assertThat(report()).contains("\\u001b[2J @|red %s|@\\u000a").doesNotContain("\u001b");
  }

  @Test
  void nothingToJudgeAndWrongUsageExitWith2() {
    assertThat(run("report", folder.toString())).isEqualTo(2);
    assertThat(run("report", folder.resolve("typo").toString())).isEqualTo(2);
    assertThat(run("report", "--format", "yaml")).isEqualTo(2);
    assertThat(run()).isEqualTo(2);
    assertThat(err.toString()).contains("no logs in", "no such file or folder", "yaml");
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void helpIsNoError() {
    assertThat(run("report", "--help")).isZero();
    assertThat(out.toString()).contains("--format");
  }
}
