package dev.txhound.cli;

import dev.txhound.report.Period;
import dev.txhound.report.Report;
import dev.txhound.report.text.Check;
import dev.txhound.report.text.Upkeep;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Baseline;
import dev.txhound.support.config.BaselineEntry;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
      description = "Removes the baseline's entries that are fixed, or whose code is gone.")
  boolean prune;

  @Option(
      names = "--carry-over",
      description = "Gives the baseline's entries of renamed or moved methods their new names.")
  boolean carryOver;

  @Option(
      names = "--accept",
      description = "Adds each new violation to the baseline, which it makes if need be.")
  boolean accept;

  @Override
  public Integer call() throws IOException, Refusal, BadOptionException {
    if (known.path == null && (prune || carryOver || accept)) {
      throw new Refusal(
          (prune ? "--prune" : accept ? "--accept" : "--carry-over") + " needs --baseline FILE");
    }
    Report report = logs.read(Period.ALWAYS);
    if (accept && Files.notExists(Path.of(known.path))) {
      Files.writeString(Path.of(known.path), String.join("\n", Baseline.HEADER) + "\n");
    }
    Baseline baseline = known.applyTo(report);
    Check check = new Check(report);
    List<String> doubts = check.doubts();
    PrintWriter out = spec.commandLine().getOut();
    if (baseline != null && carryOver) {
      carryOver(baseline, new Upkeep(report, baseline).renamed(), out);
      baseline = known.applyTo(report);
    }
    if (baseline != null && accept) {
      accept(baseline, check.newViolations(), out);
      baseline = known.applyTo(report);
    }
    Upkeep upkeep = baseline == null ? null : new Upkeep(report, baseline);
    check.writeNewViolations(upkeep, out, Ansi.AUTO.enabled());
    // In incomplete logs, an entry may only seem to be fixed.
    if (baseline != null && upkeep != null && doubts.isEmpty() && logs.empty.isEmpty()) {
      Map<Integer, BaselineEntry> stale = upkeep.stale();
      // One that has only a new name must keep its comment until it is carried over.
      stale.keySet().removeAll(upkeep.renamed().keySet());
      nameOrPrune(baseline, stale, out);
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

  private static void carryOver(
      Baseline baseline, Map<Integer, Set<BaselineEntry>> renamed, PrintWriter out)
      throws IOException {
    if (renamed.isEmpty()) {
      return;
    }
    baseline.rewrite(renamed, List.of());
    out.println("Carried over in the baseline:");
    Map<Integer, BaselineEntry> before = baseline.select(entry -> true);
    renamed.forEach(
        (line, entries) -> {
          out.println("  line " + line + " was " + before.get(line));
          entries.forEach(entry -> out.println("    and is " + entry));
        });
    out.println();
  }

  private static void accept(Baseline baseline, Set<BaselineEntry> entries, PrintWriter out)
      throws IOException {
    if (!entries.isEmpty()) {
      baseline.rewrite(Map.of(), entries);
      out.println("Added to the baseline:");
      entries.forEach(entry -> out.println("  " + entry));
      out.println();
    }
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
            ? "Removed from the baseline, since they are fixed or their code is gone:"
            : "These entries are fixed or their code is gone, and --prune removes them:");
    stale.forEach((line, entry) -> out.println("  line " + line + ": " + entry));
  }
}
