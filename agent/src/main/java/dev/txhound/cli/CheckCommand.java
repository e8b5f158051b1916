package dev.txhound.cli;

import dev.txhound.config.BadOptionException;
import dev.txhound.config.Baseline;
import dev.txhound.config.BaselineEntry;
import dev.txhound.report.Period;
import dev.txhound.report.Report;
import dev.txhound.report.text.Check;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description =
        "Exits with 3 on a violation outside the baseline, and with 2 if the logs cannot rule one out.")
final class CheckCommand implements Callable<Integer> {
  private static final int VIOLATIONS = 3;

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Mixin Logs logs = new Logs();
  @Mixin BaselineOption known = new BaselineOption();

  @Option(
      names = "--prune",
      description = "Removes the baseline's entries whose transaction ran without them.")
  boolean prune;

  @Override
  public Integer call() throws IOException, Refusal, BadOptionException {
    if (prune && known.path == null) {
      throw new Refusal("--prune needs --baseline FILE");
    }
    Report report = logs.read(Period.ALWAYS);
    Baseline baseline = known.applyTo(report);
    Check check = new Check(report);
    List<String> doubts = check.doubts();
    PrintWriter out = spec.commandLine().getOut();
    check.writeNewViolations(out, Ansi.AUTO.enabled());
    // In incomplete logs, an entry may only seem to be fixed.
    if (baseline != null && doubts.isEmpty() && logs.empty.isEmpty()) {
      nameOrPrune(baseline, check.staleEntries(baseline), out);
    }
    out.flush();
    if (baseline != null && check.hasNewViolation() && baseline.select(entry -> true).isEmpty()) {
      logs.complain("the baseline " + known.path + " has no entries");
    }
    logs.complainOf(doubts, report, "cannot pass");
    if (!logs.empty.isEmpty()) {
      throw logs.noLogs();
    }
    return check.hasNewViolation() ? VIOLATIONS : doubts.isEmpty() ? ExitCode.OK : ExitCode.USAGE;
  }

  private void nameOrPrune(Baseline baseline, Map<Integer, BaselineEntry> stale, PrintWriter out)
      throws IOException {
    if (stale.isEmpty()) {
      return;
    }
    if (prune) {
      baseline.prune(stale.keySet());
    }
    out.println();
    out.println(
        prune
            ? "Removed from the baseline, since their transactions ran without them:"
            : "These transactions ran without their baseline entries, which --prune removes:");
    stale.forEach((line, entry) -> out.println("  line " + line + ": " + entry));
  }
}
