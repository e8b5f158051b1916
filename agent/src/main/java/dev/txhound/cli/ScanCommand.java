package dev.txhound.cli;

import static dev.txhound.log.FindingText.printable;
import static dev.txhound.report.Words.plural;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.txhound.analysis.scan.Scan;
import dev.txhound.instrument.integration.Integrations;
import dev.txhound.log.field.ProblemFields;
import dev.txhound.support.config.BadOptionException;
import dev.txhound.support.config.Options;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "scan",
    description = "Finds violations in class files without running them, and writes a log.")
final class ScanCommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Parameters(
      paramLabel = "CLASSES",
      arity = "1..*",
      description = "Jars, wars, ears, or folders of classes or of those.")
  List<Path> inputs = new ArrayList<>();

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "The folder of the log. Default: txhound.")
  @Nullable Path dir;

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "LIBRARIES",
      description = "Jars and folders that the classes use, written as for java.")
  List<String> classPaths = new ArrayList<>();

  @Option(
      names = "--options",
      paramLabel = "KEY=VALUE,...",
      description =
          "Options of the agent. A scan heeds allow, io, packages, baseline, config and the levels.")
  String options = "";

  @Override
  public Integer call() throws IOException, Refusal, BadOptionException {
    for (Path input : inputs) {
      if (!Files.exists(input)) {
        throw new Refusal("no such file or folder: " + input);
      }
    }
    Options inForce =
        Options.read(options, System.getProperties(), System.getenv(), this::complain);
    Scan scan = new Scan(inputs, classPaths(), Integrations.describeAll(), inForce);
    scan.problems.all().forEach(problem -> complain(problem.text(ProblemFields.MESSAGE)));
    scan.notes.forEach(this::complain);
    if (scan.classCount == 0 && scan.problems.all().isEmpty()) {
      throw new Refusal(
          "no classes of the application in "
              + inputs.stream().map(Path::toString).collect(joining(", "))
              + "; compile it first");
    }
    Path log = scan.writeTo(dir != null ? dir : inForce.dir().toPath(), nameOfInputs());
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "%s in %s, from %,d %s. The log is %s.%n",
        plural(scan.findingCount, "finding"),
        plural(scan.declaredCount, "declared transaction"),
        scan.classCount,
        scan.classCount == 1 ? "class" : "classes",
        printable(log.toString()));
    return ExitCode.OK;
  }

  private void complain(String message) {
    Cli.complain(spec.commandLine(), message);
  }

  private String nameOfInputs() {
    String all =
        inputs.stream()
            .map(one -> one.toAbsolutePath().normalize().toString())
            .sorted()
            .collect(joining("\n"));
    return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString().substring(0, 8);
  }

  /** As for java, an entry that does not exist is no error. */
  private List<List<Path>> classPaths() throws IOException {
    List<List<Path>> all = new ArrayList<>();
    for (String classPath : classPaths) {
      List<Path> paths = new ArrayList<>();
      for (String entry : classPath.split(File.pathSeparator, -1)) {
        Path path = Path.of(entry.strip().replaceFirst("\\*$", ""));
        if (entry.endsWith("*") && Files.isDirectory(path)) {
          try (Stream<Path> files = Files.list(path)) {
            files
                .filter(file -> file.toString().matches("(?is).*\\.jar"))
                .sorted()
                .forEach(paths::add);
          }
        } else if (!entry.isBlank() && Files.exists(path)) {
          paths.add(path);
        } else if (!entry.isBlank()) {
          complain("the class path has " + entry + ", which does not exist");
        }
      }
      all.add(paths);
    }
    return all;
  }
}
