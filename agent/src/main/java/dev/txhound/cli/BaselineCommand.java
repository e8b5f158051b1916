package dev.txhound.cli;

import static dev.txhound.log.FindingText.printable;

import dev.txhound.report.Period;
import dev.txhound.report.Report;
import dev.txhound.report.text.Check;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "baseline", description = "Prints a baseline of the violations in the logs.")
final class BaselineCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Mixin Logs logs = new Logs();

  @Override
  public Integer call() throws IOException, Refusal {
    Report report = logs.read(Period.ALWAYS);
    Check check = new Check(report);
    if (!logs.empty.isEmpty()) {
      throw logs.noLogs();
    }
    logs.complainOf(check.doubts(), report, "this baseline may be incomplete");
    PrintWriter out = spec.commandLine().getOut();
    // The same bytes on every system.
    Stream.concat(
            Baseline.HEADER.stream(), check.violations().stream().map(BaselineEntry::toString))
        .forEach(line -> out.print(printable(line) + "\n"));
    out.flush();
    return ExitCode.OK;
  }
}
