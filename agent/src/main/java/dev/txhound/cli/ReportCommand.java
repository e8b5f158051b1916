package dev.txhound.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.txhound.report.Period;
import dev.txhound.report.Report;
import dev.txhound.report.compare.Comparison;
import dev.txhound.report.html.HtmlReport;
import dev.txhound.report.json.JsonReport;
import dev.txhound.report.json.SarifReport;
import dev.txhound.report.json.SourceFiles;
import dev.txhound.report.sizing.Forecast;
import dev.txhound.report.text.MarkdownReport;
import dev.txhound.report.text.TextReport;
import dev.txhound.support.config.BadOptionException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Merges logs, and ranks their findings by connection time lost.")
final class ReportCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    HTML,
    MARKDOWN,
    SARIF
  }

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Mixin Logs logs = new Logs();
  @Mixin BaselineOption baseline = new BaselineOption();
  @Mixin PeriodOptions time = new PeriodOptions();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json, html, markdown or sarif.")
  Format format = Format.TEXT;

  @Option(
      names = "--compare",
      paramLabel = "OLD",
      description =
          "Earlier logs. Says what is fixed, new, better or worse since. May be repeated.")
  List<Path> earlier = new ArrayList<>();

  @Option(
      names = "--sources",
      paramLabel = "DIR",
      description = "The checkout in which sarif finds source files. Default: the working folder.")
  Path sources = Path.of(".");

  @Option(
      names = "--db-cores",
      paramLabel = "N",
      description = "The database's CPU cores, against which the pools of all JVMs are held.")
  @Nullable Integer databaseCores;

  @Override
  public Integer call() throws IOException, Refusal, BadOptionException {
    if (databaseCores != null && databaseCores < 1) {
      throw new Refusal("--db-cores must be 1 or more, not " + databaseCores);
    }
    if (format == Format.SARIF && !earlier.isEmpty()) {
      throw new Refusal(
          "--compare needs another format than sarif, whose readers compare runs themselves");
    }
    if (!Files.isDirectory(sources)) {
      throw new Refusal("no such folder: " + sources);
    }
    Report report = logs.read(time.period());
    baseline.applyTo(report);
    Forecast forecast = new Forecast(report, databaseCores);
    if (databaseCores != null && !forecast.hasDatabases()) {
      logs.complain(
          "--db-cores has nothing to judge: these logs have no pool on a database server");
    }
    Comparison comparison = null;
    if (!earlier.isEmpty()) {
      Report old = logs.others(earlier).read(Period.ALWAYS);
      comparison =
          new Comparison(
              new Comparison.Side(old, new Forecast(old, null)),
              new Comparison.Side(report, forecast));
    }
    // These go to a file that is read as UTF-8, whatever the build machine's locale.
    PrintWriter out =
        format == Format.MARKDOWN || format == Format.HTML
            ? new PrintWriter(System.out, false, UTF_8)
            : spec.commandLine().getOut();
    switch (format) {
      case TEXT:
        TextReport.write(report, forecast, comparison, out, Ansi.AUTO.enabled());
        break;
      case JSON:
        JsonReport.write(report, forecast, comparison, out);
        break;
      case HTML:
        HtmlReport.write(report, forecast, comparison, out);
        break;
      case MARKDOWN:
        MarkdownReport.write(report, forecast, comparison, out);
        break;
      case SARIF:
        SarifReport.write(report, new SourceFiles(sources), out);
        break;
    }
    out.flush();
    return ExitCode.OK;
  }
}
