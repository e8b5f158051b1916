package dev.txhound.cli;

import static dev.txhound.cli.SampleLog.fields;
import static dev.txhound.report.Words.number;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that went to standard error, among everything else that a container prints. */
class ContainerLogsTest extends CommandTestBase {
  private static final String STAMP = "2026-12-30T10:00:00.123456789Z ";
  private static final String SQL = "SELECT " + "größe, ".repeat(6000) + "id FROM t";
  private static final int CHUNK = 16 << 10;
  private static final List<String> FOREIGN =
      List.of(
          "INFO Started in 2.3 seconds",
          "{\"format\":7,\"jvm\":\"21\",\"message\":\"hello\"}",
          "{\"level\":\"info\",\"export\":{\"format\":\"csv\"}}",
          "\tat com.shop.Main.main(Main.java:3)");

  private static SampleLog streamed() {
    SampleLog log = new SampleLog("1-a");
    log.labels.putAll(fields("service", "shop", "host", "web-1"));
    return log.add("start");
  }

  private static List<String> mixedLines() {
    List<String> lines = new ArrayList<>();
    for (String record :
        streamed()
            .finding(1, "long-transaction", "sql", List.of(SQL))
            .add("transactions", "count", 3)
            .add("end")
            .lines) {
      lines.addAll(FOREIGN);
      lines.add(record);
    }
    return lines;
  }

  private void assertWhole() throws IOException {
    assertThat(report()).contains("1 warning in 3 transactions", "Service: shop on web-1.");
    assertThat(list("findings/0/transaction/sql")).containsExactly(SQL);
    assertThat(run("check", folder.toString())).isZero();
    assertThat(err.toString()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[pod/shop-5d9c/app] " + STAMP,
        "shop-1  | ",
        "\u001b[36mshop-1  | \u001b[0m" + STAMP
      })
  void prefixesAreIgnored(String prefix) throws IOException {
    save("shop.log", prefix + String.join("\r\n" + prefix, mixedLines()));
    assertWhole();
  }

  @Test
  void timestampsInsideALongLineAreTakenOut() throws IOException {
    save(
        "shop.log",
        STAMP + String.join("\n" + STAMP, mixedLines()).replace("id FROM", "id " + STAMP + "FROM"));
    assertWhole();
  }

  @Test
  void dockersJsonFileIsUnwrapped() throws IOException {
    StringBuilder file = new StringBuilder();
    for (String line : mixedLines()) {
      String rest = line + "\n";
      while (!rest.isEmpty()) {
        String piece = rest.substring(0, Math.min(CHUNK, rest.length()));
        rest = rest.substring(piece.length());
        file.append(JSON.std.asString(fields("log", piece, "stream", "stderr"))).append('\n');
        file.append(JSON.std.asString(fields("log", "hi\n", "stream", "stdout"))).append('\n');
      }
    }
    save("3f2a-json.log.1", file);
    assertWhole();
  }

  @Test
  void theCriFormatIsJoinedEvenInsideACharacter() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String line : mixedLines()) {
      byte[] bytes = line.getBytes(UTF_8);
      for (int from = 0; from < bytes.length; from += 1000) {
        int length = Math.min(1000, bytes.length - from);
        file.writeBytes(
            (STAMP + (from + length < bytes.length ? "stderr P " : "stderr F ")).getBytes(UTF_8));
        file.write(bytes, from, length);
        file.writeBytes(("\n" + STAMP + "stdout F hi\n").getBytes(UTF_8));
      }
    }
    Files.write(folder.resolve("0.log.20261230-100000"), file.toByteArray());
    assertWhole();
  }

  /** The line stands at %s, as a JSON string. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"_PID\":\"7\",\"MESSAGE\":%s}",
        "{\"date\":1.5,\"log\":%s}",
        "{\"labels\":{\"app\":\"shop\"},\"line\":%s}",
        "        {\n            \"message\": %s,\n            \"ingestionTime\": 1\n        },",
        "[0] kube.shop: [1.5, {\"values\":[[\"1\",%s]]}]",
        "{\"log\":%s,\"stream\":\"stderr\"}",
        "level=info msg=%s"
      })
  void aCollectorsWrappingIsTakenOff(String wrapping) throws IOException {
    StringBuilder once = new StringBuilder();
    StringBuilder twice = new StringBuilder();
    for (String line : mixedLines()) {
      once.append(wrapping.replace("%s", JSON.std.asString(line))).append('\n');
      twice
          .append(
              wrapping.replace(
                  "%s", JSON.std.asString(JSON.std.asString(fields("log", line + "\n")))))
          .append('\n');
    }
    for (StringBuilder export : List.of(once, twice)) {
      save("export.json", export);
      assertWhole();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void utf16IsReadByItsMark(Charset encoding) throws IOException {
    Files.writeString(
        folder.resolve("shop.log"), "\uFEFF" + String.join("\r\n", mixedLines()), encoding);
    assertWhole();
  }

  @Test
  void aFileThatACollectorHasNestedIsNoDamage() throws IOException {
    save("export.json", log().replaceAll("(?m)^.+$", "{\"time\":1,\"log\":$0,\"pod\":\"shop\"}"));
    assertThat(report()).isEqualToNormalizingNewlines(resource("format-1.txt"));
  }

  @Test
  void theBeginningMayBeCutAnywhere() throws IOException {
    String log =
        streamed()
            .finding(1, "long-transaction")
            .add("repeats", "id", 1, "count", 4, "routes", List.of("GET /a", "GET /b"))
            .add("start", "part", 1)
            .finding(1, "long-transaction", "count", 0)
            .add("transactions", "count", 9)
            .add("end")
            .toString();
    save("shop.log", log.substring(log.indexOf("\"identity\"")));
    assertThat(number("findings/0/count")).isEqualTo(4);
    assertThat(report()).contains("rolled away").doesNotContain("problems");
    assertThat(err.toString()).isEmpty();
    assertThat(run("check", folder.toString())).isEqualTo(2);
  }

  @Test
  void aTornRecordIsStillDamageAndANewerOneIsRefused() throws IOException {
    List<String> lines = mixedLines();
    lines.set(9, lines.get(9).substring(0, 200));
    save("shop.log", String.join("\n", lines));
    report();
    assertThat(err.toString()).contains("skipped line 10,", "records of JVM 1-a are missing");
    save("shop.log", "web | " + streamed().toString().replace("\"format\":1", "\"format\":2"));
    assertThat(run("report", folder.toString())).isEqualTo(1);
  }
}
