package dev.txhound.maven;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** Runs the jar's commands on the classes and the logs of some modules. */
final class Judgement {
  private static final int VIOLATIONS = 3;
  private static final String NO_TRANSACTION = "the agent saw no transaction";
  private static final Map<String, String> FILES_BY_FORMAT =
      Map.of("html", "index.html", "markdown", "summary.md", "sarif", "txhound.sarif");

  private final GateMojo settings;
  private final Path folder;
  private final List<String> logs = new ArrayList<>();

  /**
   * Scans the modules.
   *
   * @param tested the ids of those that must have logs
   */
  Judgement(GateMojo settings, List<MavenProject> modules, Set<String> tested) throws IOException {
    this.settings = settings;
    this.folder = Path.of(settings.top().getBuild().getDirectory(), "txhound-report");
    ModuleFiles.delete(folder);
    Files.createDirectories(folder);
    for (MavenProject module : modules) {
      ModuleFiles files = new ModuleFiles(module);
      if (tested.contains(module.getId()) || files.hasLogs()) {
        logs.add(files.logs.toString());
      }
    }
    scan(modules);
  }

  private void scan(List<MavenProject> modules) throws IOException {
    List<String> classes = new ArrayList<>();
    Set<String> libraries = new HashSet<>();
    List<String> classPaths = new ArrayList<>();
    for (MavenProject module : modules) {
      if (hasClasses(Path.of(module.getBuild().getOutputDirectory()))) {
        classes.add(module.getBuild().getOutputDirectory());
      }
      // One for each module, since two may use different versions of a library.
      classPaths.add(
          new ModuleFiles(module)
              .libraries().stream()
                  .filter(libraries::add)
                  .collect(joining(File.pathSeparator, "--class-path=", "")));
    }
    if (classes.isEmpty()) {
      return;
    }
    Path dir = folder.resolve("scan");
    List<String> words = new ArrayList<>(List.of("scan", "--dir=" + dir));
    words.add("--options=" + String.join(",", settings.pairs()));
    words.addAll(classPaths);
    words.addAll(classes);
    Path errors = folder.resolve("scan.err");
    int exitCode = run(words, folder.resolve("scan.out"), errors);
    show(folder.resolve("scan.out"), settings.getLog()::info);
    show(errors, settings.getLog()::warn);
    if (exitCode != 0) {
      throw new IOException("the scan has failed; see above");
    }
    logs.add(dir.toString());
  }

  private static boolean hasClasses(Path output) throws IOException {
    try (Stream<Path> files = Files.exists(output) ? Files.walk(output) : Stream.empty()) {
      return files.anyMatch(file -> file.toString().matches(".*(?<!-info)\\.class"));
    }
  }

  /** Says why the build fails. It writes the report too, after any change to the baseline. */
  Optional<String> check(boolean needsTransaction) throws IOException {
    if (logs.isEmpty()) {
      return Optional.empty();
    }
    List<String> words = command("check", settings.accept);
    Map.of(
            "--accept",
            settings.accept,
            "--carry-over",
            settings.carryOver,
            "--prune",
            settings.prune)
        .forEach((flag, isSet) -> words.addAll(isSet ? List.of(flag) : List.of()));
    Path out = folder.resolve("check.out");
    Path errors = folder.resolve("check.err");
    int exitCode = run(words, out, errors);
    boolean passes =
        exitCode == 0
            || (exitCode != VIOLATIONS && !needsTransaction && lacksOnlyTransaction(errors));
    show(out, passes ? settings.getLog()::info : settings.getLog()::error);
    show(errors, settings.getLog()::warn);
    report();
    if (passes) {
      return Optional.empty();
    }
    return Optional.of(
        exitCode == VIOLATIONS
            ? "txhound found I/O inside a transaction. Fix it, or run with -Dtxhound.accept to put it in the baseline."
            : "txhound cannot rule out a violation; see above");
  }

  /** Its exit code is the same for a class that it could not read, or a bad baseline. */
  private static boolean lacksOnlyTransaction(Path errors) throws IOException {
    List<String> complaints =
        linesOf(errors).filter(line -> line.startsWith("txhound: ")).collect(toList());
    return complaints.size() == 1 && complaints.get(0).contains(NO_TRANSACTION);
  }

  void report() throws IOException {
    Path errors = folder.resolve("report.err");
    for (Map.Entry<String, String> file : FILES_BY_FORMAT.entrySet()) {
      List<String> words = command("report", false);
      words.add("--format=" + file.getKey());
      words.add("--sources=" + settings.session.getRequest().getMultiModuleProjectDirectory());
      if (run(words, folder.resolve(file.getValue()), errors) != 0) {
        show(errors, settings.getLog()::warn);
        return;
      }
    }
    Files.delete(errors);
    settings.getLog().info("txhound's report is " + folder.resolve("index.html"));
  }

  private List<String> command(String name, boolean makesBaseline) {
    List<String> words = new ArrayList<>(List.of(name));
    if (makesBaseline || settings.baseline != null || Files.exists(settings.baselineFile())) {
      words.add("--baseline=" + settings.baselineFile());
    }
    words.addAll(logs);
    return words;
  }

  private static void show(Path file, Consumer<String> log) throws IOException {
    linesOf(file).forEach(log);
    Files.delete(file);
  }

  private static Stream<String> linesOf(Path file) throws IOException {
    return new String(Files.readAllBytes(file), Charset.defaultCharset()).lines();
  }

  private int run(List<String> words, Path out, Path errors) throws IOException {
    // A class path can be longer than a command line may be.
    List<String> lines = new ArrayList<>();
    for (String word :
        Stream.concat(Stream.of("-jar", settings.jar().toString()), words.stream())
            .toArray(String[]::new)) {
      lines.add('"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    }
    Path arguments = Files.write(folder.resolve("arguments"), lines, Charset.defaultCharset());
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "@" + arguments)
            .directory(settings.top().getBasedir())
            .redirectOutput(out.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the build was stopped");
    } finally {
      Files.delete(arguments);
    }
  }
}
