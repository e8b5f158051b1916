package dev.txhound.cli;

import static java.util.stream.Collectors.joining;

import dev.txhound.log.FindingText;
import dev.txhound.log.LogReader;
import dev.txhound.report.JsonReport;
import dev.txhound.report.Report;
import dev.txhound.report.TextReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Merges logs, and ranks their findings by connection time lost.")
final class ReportCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON
  }

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  Format format = Format.TEXT;

  @Parameters(
      paramLabel = "PATH",
      defaultValue = "txhound",
      description = "Log files or folders, from any number of JVMs. Default: txhound.")
  List<Path> paths = new ArrayList<>();

  @Override
  public Integer call() {
    try {
      Report report = read();
      if (report == null) {
        return ExitCode.USAGE;
      }
      PrintWriter out = spec.commandLine().getOut();
      if (format == Format.JSON) {
        JsonReport.write(report, out);
      } else {
        TextReport.write(report, out, Ansi.AUTO.enabled());
      }
      out.flush();
      return ExitCode.OK;
    } catch (AccessDeniedException e) {
      complain("not allowed to read " + e.getFile());
    } catch (IOException e) {
      complain(String.valueOf(e.getMessage()));
    }
    return ExitCode.SOFTWARE;
  }

  /** Null, having said why, if there is nothing to report on. */
  private @Nullable Report read() throws IOException {
    Report report = new Report();
    LogReader reader = new LogReader(report::add, this::complain);
    for (Path path : paths) {
      if (!Files.exists(path)) {
        complain("no such file or folder: " + path);
        return null;
      }
      for (Path log : LogReader.logsIn(path)) {
        reader.read(log);
      }
    }
    if (report.jvmCount() == 0) {
      complain(
          "no logs in "
              + paths.stream().map(Path::toString).collect(joining(", "))
              + "; run a program with -javaagent:txhound.jar first");
      return null;
    }
    return report;
  }

  private void complain(String message) {
    spec.commandLine().getErr().println("txhound: " + FindingText.printable(message));
  }
}
