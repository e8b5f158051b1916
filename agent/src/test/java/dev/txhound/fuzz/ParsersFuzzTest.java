package dev.txhound.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.Files.writeString;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.txhound.cli.Commands;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import dev.txhound.support.config.Options;
import dev.txhound.support.sql.Sql;
import dev.txhound.support.sql.Syntax;
import dev.txhound.support.sql.Syntaxes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The project's own parsers, which may refuse an input but never crash or hang. A plain run tries
 * the seeds, among which is each input that has found a fault. docs/development.md says how to
 * search for more.
 */
@Timeout(60)
class ParsersFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> statements() {
    return Pump.seeds(
        "begin; update t set a = E'x\\'', b = $q$ y $q$ /* c /* d */ */ -- e\n; commit and chain",
        "select q'[a]', N'b', `c`, [d], \"e\", U&'f', 1.5e-3 like ? escape '\\' # g",
        "insert into t values ~(1, 'a'),~(2)",
        "~$a~",
        "~\"a\"~",
        "~[~",
        "~[a]]~",
        "~/*!~",
        "select ~a ~",
        "set ~a.~",
        "~begin;commit;~",
        "~--x\r~",
        "xa start 'a'; set @@autocommit = 0; create user a identified by b");
  }

  @MethodSource("statements")
  @FuzzTest(maxDuration = "45s")
  void sql(byte[] input) {
    for (Syntaxes known : Syntaxes.values()) {
      Syntax syntax = known.syntax;
      Sql sql = Sql.of(Pump.up(input), syntax);
      assertThat(sql.text().length()).isLessThan(1010);
      assertThat(sql.followedBy(sql).effects()).containsAll(Set.copyOf(sql.effects()));
      assertThat(Sql.of("select 1; commit; " + Pump.up(input), syntax).steersTransaction())
          .isTrue();
      assertThat(sql.withoutNames().text().length()).isLessThan(1010);
    }
  }

  static Stream<byte[]> options() {
    return Pump.seeds(
        "mode=block\nlong=1.5s\ndisk=1GB\nmetrics=[::1]:9\nrecords=stderr\nservice=a\nzombies=cancel\ndeadline=2m\ncall-timeout=off",
        "allow=a.b:1\nallow=/x/*\nallow=A#b\nallow=[::1]:*\nallow=http://a@b/c\nio=a.B#c\nroutes=GET /a/*\npackages=a.b.*",
        "ignore=long-transaction\nviolations=zombie-call\nwarnings=file-in-transaction\ndir = \"C:\\a\" # b\\\n\\u0041",
        "allow=~a~",
        "allow=~a/~",
        "packages=~.*~",
        "io=~a.~#b",
        "routes=GET~ ~a",
        "mode=~a~",
        "~mode=off\n~",
        "dir=~\\~");
  }

  /** As the flag, and as a file. */
  @MethodSource("options")
  @FuzzTest(maxDuration = "45s")
  void options(byte[] input) throws IOException {
    String text = Pump.up(input);
    // These two would read whatever file they name.
    if (text.contains("config") || text.contains("baseline") || text.contains("\\u006")) {
      return;
    }
    for (String flag : List.of(text.replace('\n', ','), "config=" + save(text))) {
      try {
        assertThat(Options.readAlone(flag).longNanos()).isPositive();
      } catch (BadOptionException refused) {
        assertThat(refused.getMessage()).isNotBlank();
      }
    }
  }

  static Stream<byte[]> baselines() {
    return Pump.seeds(
        "# a\r\nnetwork-in-transaction a.B.c -> a.\\u0041.e -> a.F.g # b\nlong-transaction a.B.c",
        "<<<<<<< ours",
        "~long-transaction a.B.c\n~",
        "long-transaction a.~\\u0041~",
        "long-transaction~ ~a.b",
        "~a~");
  }

  @MethodSource("baselines")
  @FuzzTest(maxDuration = "45s")
  void baseline(byte[] input) throws IOException {
    Baseline baseline;
    try {
      baseline = new Baseline(save(Pump.up(input)));
    } catch (BadOptionException refused) {
      assertThat(refused.getMessage()).contains("baseline");
      return;
    }
    Collection<BaselineEntry> entries = baseline.select(entry -> true).values();
    String written = entries.stream().map(BaselineEntry::toString).collect(joining("\n"));
    assertThatCode(
            () ->
                assertThat(List.copyOf(new Baseline(save(written)).select(entry -> true).values()))
                    .isEqualTo(List.copyOf(entries)))
        .doesNotThrowAnyException();
  }

  static Stream<byte[]> logs() throws IOException {
    String head = "{\"format\":1,\"jvm\":\"a\",\"time\":20000,\"seq\":";
    try (InputStream golden =
        ParsersFuzzTest.class.getResourceAsStream("/dev/txhound/cli/format-1.jsonl")) {
      return Pump.seeds(
          new String(golden.readAllBytes(), UTF_8),
          head
              + "0,\"type\":\"pool\",\"pool\":\"p\",\"size\":2,\"database\":\"d\",\"spanMillis\":20000,\"busyNanos\":9,\"borrows\":90,\"sites\":[{\"site\":\"a.B.c(B.java:1)\",\"count\":90,\"heldNanos\":9,\"ioNanos\":5}]}",
          head
              + "1,\"type\":\"dry\",\"pool\":\"p\",\"waiting\":1,\"holders\":[{\"doing\":\"io\",\"count\":2,\"inferred\":true}]}",
          "2026-01-01T00:00:00Z stderr F "
              + head
              + "9,\"host\":\"h\",\"type\":\"start\",\"part\":2}",
          "{\"log\":\"{\\\"format\\\":1}\\n\",\"stream\":\"stderr\"}",
          "~{\"format\":~",
          "~\"format jvm\\n\"~",
          "~jvm\":\"1~",
          "~{\"format\":1,\"jvm\":\"~",
          head + "0,\"a\":~[~",
          "~2026-01-01T00:00:00Z stderr P a\n~");
    }
  }

  /** Whatever is read must also be fit for every report. */
  @MethodSource("logs")
  @FuzzTest(maxDuration = "45s")
  void log(byte[] input) throws IOException {
    Path log =
        Files.write(
            folder.resolve("a.jsonl"),
            input.length > 1 && input[0] == 0x1f ? input : Pump.up(input).getBytes(UTF_8));
    for (String format : List.of("text", "json", "html")) {
      assertThat(Commands.errorsOf("report", "--db-cores", "4", "--format", format, log.toString()))
          .doesNotContain("\tat ");
    }
  }

  private static String save(String text) throws IOException {
    return writeString(folder.resolve("input"), text).toString();
  }
}
