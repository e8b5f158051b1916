package dev.txhound.cli;

import static dev.txhound.cli.SampleLog.PAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.txhound.report.Words;
import dev.txhound.support.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs that cannot rule a violation out look like that in every format, and do not pass. */
class IncompleteLogsTest extends CommandTestBase {
  private static SampleLog running(String jvm) {
    return new SampleLog(jvm).add("start").after(90).add("transactions", "site", PAY, "count", 3);
  }

  private void assertIncomplete(String because) throws IOException {
    for (String format : List.of("text", "markdown", "html")) {
      assertThat(report("--format", format)).contains("Incomplete: no findings", because);
    }
    assertThat(report("--format", "html"))
        .contains("<title>Incomplete: ")
        .doesNotContain("<h1 class=\"clean\"");
    assertThat(list("incomplete").toString()).contains(because);
    assertThat(report("--format", "sarif")).contains(because, "\"executionSuccessful\": true");
    assertThat(run("check", folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains(because);
  }

  @BeforeEach
  void saveACleanLog() throws IOException {
    save("clean.jsonl", running("1-a").add("end"));
  }

  @Test
  void aWholeLogIsCleanBesideOtherProgramsFiles() throws IOException {
    save("errors.log", "");
    save("package.json", "{\"format\":\"pdf\",\"jvm\":\"17\"}");
    save("report.json", report("--format", "json"));
    assertThat(report("--format", "html")).contains("<title>No findings ", "<h1 class=\"clean\"");
    assertThat(list("incomplete")).isEmpty();
    assertThat(run("check", folder.toString())).isZero();
  }

  @Test
  void aLogWithoutAnEndSaysHowFarItReaches() throws IOException {
    save("b.jsonl", running("2-b"));
    assertIncomplete("JVM 2-b has no end, and reaches to " + Words.time(SampleLog.EPOCH + 90_000));
    assertThat(list("incomplete", "--until", "2026-12-30T10:01Z")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"hook", "fault", "bound", "of-a-later-version"})
  void aProblemThatMayHideAViolation(String kind) throws IOException {
    save(
        "b.jsonl",
        running("2-b").add("problem", "kind", kind, "message", "it went blind").add("end"));
    assertIncomplete("it went blind");
  }

  @ParameterizedTest
  @CsvSource({"feature", "stop", "metrics"})
  void aProblemThatHidesNone(String kind) throws IOException {
    save("b.jsonl", running("2-b").add("problem", "kind", kind, "message", "a pity").add("end"));
    assertThat(report()).startsWith("No findings").contains("a pity");
    assertThat(run("check", folder.toString())).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "txhound-1-2-b.jsonl, '', txhound-1-2-b.jsonl is empty",
    "copy.jsonl, ' ', copy.jsonl is empty",
    "txhound-1-2-b.jsonl, garbage, skipped line 1",
    "pod.log.zst, garbage, pod.log.zst is packed with zst",
    "export.csv, '1,\"{\"\"format\"\":1,\"\"jvm\"\":\"\"2-b\"\"}\"', export.csv has txhound",
    "pretty.json, '  \"jvm\": \"2-b\",', pretty.json has txhound"
  })
  void aFileThatIsEmptyOrCannotBeSeenInto(String name, String text, String because)
      throws IOException {
    save(name, text);
    assertIncomplete(because);
  }

  @ParameterizedTest
  @CsvSource({
    "\"finding\", \"Finding\"",
    "\"violation\", \"violation \"",
    "\"count\":1, \"count\":\"1\""
  })
  void aFindingThatWasRetypedIsDamageAndNotNothing(String was, String is) throws IOException {
    save(
        "b.jsonl",
        running("2-b").finding(1, "network-in-transaction").add("end").toString().replace(was, is));
    assertIncomplete("skipped line 3");
  }

  @Test
  void utf16WithoutItsMarkIsRefusedByName() throws IOException {
    Files.writeString(
        folder.resolve("pod.log"), running("2-b").add("end").toString(), StandardCharsets.UTF_16LE);
    assertIncomplete("pod.log has txhound");
  }

  @Test
  void repeatsOfAFindingThatIsNotDescribed() throws IOException {
    save("b.jsonl", running("2-b").add("repeats", "id", 7, "count", 1).add("end"));
    assertIncomplete("whose descriptions are missing");
  }

  @Test
  void oneRecordThatCannotBeReadAmongOthersInAMixedLog() throws IOException {
    SampleLog log = new SampleLog("2-b");
    log.labels.put("host", "web-1");
    save("pod.log", log.add("start").add("end") + "{'format': 1, 'jvm': '3-c', 'seq': 0}");
    assertIncomplete("pod.log: skipped line 3");
  }

  @Test
  void aContainersLogThatEndsInsideARecord() throws IOException {
    save("0.log", "2026-12-30T10:00:00Z stderr P {\"format\":1,\"jvm\":\"3-c\",\"seq\":0,\"ti");
    assertIncomplete("0.log: skipped line 1");
  }

  @Test
  void aPathWithoutALog(@TempDir Path other) {
    assertThat(report(other.toString())).contains("Incomplete: no findings", "no logs in " + other);
  }

  @Test
  void aJvmThatDeletedAnothersLog() throws IOException {
    save("b.jsonl", running("2-b").add("deleted", "until", SampleLog.EPOCH).add("end"));
    assertIncomplete("rolled away");
    assertThat(list("incomplete", "--since", "2026-12-30T10:01Z")).isEmpty();
  }

  @Test
  void aViolationUnderAnOpenerPastTheLimitIsNoBaselinesToKnow() throws IOException {
    save(
        "b.jsonl",
        running("2-b")
            .finding(
                1,
                "network-in-transaction",
                "known",
                true,
                "transactionSite",
                Site.OTHERS.toString())
            .add("end"));
    assertThat(run("check", folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("than it can tell apart");
  }

  @Test
  void whatWasAllowedIsNamedWithWhatMatchedNothingAnywhere() throws IOException {
    List<String> allowed = List.of("*", "typo.example");
    save(
        "b.jsonl",
        running("2-b")
            .add("options", "allow", allowed, "ignore", List.of("file-in-transaction"))
            .add("end"));
    save(
        "c.jsonl",
        running("3-c").add("options", "allow", allowed, "allowMatched", List.of("*")).add("end"));
    assertThat(list("options/unmatched")).containsExactly("allow=typo.example");
    out.getBuffer().setLength(0);
    assertThat(run("check", folder.toString())).isZero();
    assertThat(out.toString().lines())
        .contains(
            "  allow=*",
            "  allow=typo.example, which matched nothing",
            "  ignore=file-in-transaction");
    for (String format : List.of("text", "markdown", "html", "sarif")) {
      assertThat(report("--format", format)).contains("typo.example, which matched nothing");
    }
  }
}
