package dev.txhound.cli;

import static java.util.stream.Collectors.joining;

import dev.txhound.log.LogReader;
import dev.txhound.report.Period;
import dev.txhound.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The logs that a command is given. */
final class Logs {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      defaultValue = "txhound",
      description = "Log files or folders, from any number of JVMs. Default: txhound.")
  List<Path> paths = new ArrayList<>();

  /** Those of the paths that had no log. */
  final List<Path> empty = new ArrayList<>();

  /** Damaged lines and missing records. */
  final List<String> losses = new ArrayList<>();

  Report read() throws IOException, Refusal {
    Report report = new Report(Period.ALWAYS);
    LogReader reader = new LogReader(report::add, losses::add);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new Refusal("no such file or folder: " + path);
      }
      long records = 0;
      for (Path log : LogReader.logsIn(path)) {
        records += reader.read(log);
      }
      if (records == 0) {
        empty.add(path);
      }
    }
    for (String jvm : reader.jvmsWithGaps()) {
      losses.add("records of JVM " + jvm + " are missing");
    }
    losses.forEach(this::complain);
    if (report.jvmCount() == 0) {
      throw noLogs();
    }
    return report;
  }

  Refusal noLogs() {
    return new Refusal(
        "no logs in "
            + empty.stream().map(Path::toString).collect(joining(", "))
            + "; run a program with -javaagent:txhound.jar first");
  }

  void complain(String message) {
    Cli.complain(spec.commandLine(), message);
  }
}
