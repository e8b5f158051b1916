package dev.txhound.cli;

import dev.txhound.report.Report;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Baseline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that holds logs against a baseline. */
final class BaselineOption {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Known findings. Default: those that the agent's own baseline knew.")
  @Nullable String path;

  @Nullable Baseline applyTo(Report report) throws BadOptionException {
    if (path == null) {
      return null;
    }
    Baseline baseline = new Baseline(path);
    report.holdAgainst(baseline);
    return baseline;
  }
}
