package dev.txhound.cli;

import dev.txhound.report.Period;
import dev.txhound.report.Words;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that narrow a report to some time. */
final class PeriodOptions {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = Moment.class,
      description = "Leaves out what came before: 2h, 14:30, yesterday, 2026-12-30T14:30:00Z.")
  @Nullable Instant since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = Moment.class,
      description = "Leaves out what came from then on.")
  @Nullable Instant until;

  Period period() throws Refusal {
    if (since != null && until != null && !since.isBefore(until)) {
      throw new Refusal(
          "--since "
              + Words.time(since.toEpochMilli())
              + " is not before --until "
              + Words.time(until.toEpochMilli()));
    }
    return new Period(since, until);
  }
}
