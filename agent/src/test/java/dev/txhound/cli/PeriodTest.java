package dev.txhound.cli;

import static dev.txhound.cli.SampleLog.MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodTest extends CommandTestBase {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2026-12-30T03:00+01:00[Europe/Berlin]");

  @ParameterizedTest
  @CsvSource({
    "2h, 2026-12-30T00:00:00Z",
    "1h30m, 2026-12-30T00:30:00Z",
    "90 min ago, 2026-12-30T00:30:00Z",
    "1.5d, 2026-12-28T14:00:00Z",
    "now, 2026-12-30T02:00:00Z",
    "today, 2026-12-29T23:00:00Z",
    "yesterday 9:05, 2026-12-29T08:05:00Z",
    "2:30, 2026-12-30T01:30:00Z",
    "23:00, 2026-12-29T22:00:00Z",
    "01:15 UTC, 2026-12-30T01:15:00Z",
    "2026-07-01, 2026-06-30T22:00:00Z",
    "2026-12-24 18:00, 2026-12-24T17:00:00Z",
    "2026-12-24T18:00:01.5Z, 2026-12-24T18:00:01.500Z",
    "2026-12-24 18:00:00 -05:00, 2026-12-24T23:00:00Z",
    "1798624800, 2026-12-30T10:00:00Z",
    "1798624800000, 2026-12-30T10:00:00Z"
  })
  void momentsAreReadAsPeopleTypeThem(String typed, Instant meant) {
    assertThat(Moment.parse(typed, NOW)).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource({
    "soon, now, is no time",
    "2, now, is no time",
    "2026-02-30, now, no such date",
    "1h, 2h, is not before",
    "2001-01-01, 2002-01-01, the logs reach from 2026-12-"
  })
  void anImpossibleOrEmptyPeriodIsExplained(String since, String until, String reason)
      throws IOException {
    save("a.jsonl", log());
    assertThat(run("report", "--since", since, "--until", until, folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains(reason);
  }

  @Test
  void aFindingThatWasDescribedEarlierShowsWithTheFiguresOfThePeriod() throws IOException {
    save(
        "a.jsonl",
        new SampleLog("a")
            .add("problem", "kind", "hook", "message", "no hook")
            .finding(1, "network-in-transaction", "ioNanos", 100 * MS)
            .finding(2, "file-in-transaction")
            .finding(3, "zombie-call")
            .after(60)
            .add("repeats", "id", 1, "count", 7, "ioNanos", 700 * MS)
            .add("repeats", "id", 3, "count", 0, "overrunNanos", 500 * MS)
            .after(60)
            .add("repeats", "id", 1, "count", 1000)
            .checkouts(20, 5));
    save("gone.jsonl", new SampleLog("gone").add("problem", "message", "old news").add("end"));
    String[] period = {"--since", "2026-12-30T10:01Z", "--until", "2026-12-30T10:02Z"};
    assertThat(list("findings", period)).extracting("lostMillis").containsExactly(700, 500);
    assertThat(number("findings/0/count", period)).isEqualTo(7);
    assertThat(list("problems", period)).containsExactly("no hook");
    assertThat(list("pools", period)).isEmpty();
    assertThat(report(period)).contains("from 1 JVM.", "Only records since 2026-12-");
  }
}
