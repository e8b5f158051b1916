package dev.txhound.maven;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One execution of a goal that runs tests, from just before Maven reads its configuration. */
final class TestRun {
  private static final String ARG_LINE = "argLine";
  private static final String REPORTS = "reportsDirectory";

  private final MavenProject module;
  private final MojoExecution execution;
  private final PluginParameterExpressionEvaluator evaluator;
  private final Path logs;
  private final Set<Path> logsBefore;
  private final Path reports;
  private final Map<Path, Instant> reportsBefore;

  TestRun(ExecutionEvent start) {
    module = start.getProject();
    execution = start.getMojoExecution();
    evaluator = new PluginParameterExpressionEvaluator(start.getSession(), execution);
    logs = new ModuleFiles(module).logs;
    logsBefore = ModuleFiles.timesIn(logs).keySet();
    reports = folder(REPORTS);
    reportsBefore = ModuleFiles.timesIn(reports);
  }

  /**
   * Surefire's and Failsafe's goals have these two, and so have those that are modelled on them.
   */
  static boolean isOne(MojoExecution execution) {
    List<Parameter> parameters = execution.getMojoDescriptor().getParameters();
    return parameters != null
        && parameters.stream()
            .map(Parameter::getName)
            .collect(toSet())
            .containsAll(Set.of(ARG_LINE, REPORTS));
  }

  /** For a module whose goals were not followed: whether it has run tests since then. */
  static boolean ranSince(Instant start, MavenProject module) {
    Instant now = Instant.now();
    return Stream.of("surefire-reports", "failsafe-reports")
        .map(folder -> ModuleFiles.timesIn(Path.of(module.getBuild().getDirectory(), folder)))
        .flatMap(times -> times.entrySet().stream())
        .filter(file -> isReport(file.getKey()))
        .anyMatch(file -> !file.getValue().isBefore(start) && !file.getValue().isAfter(now));
  }

  /** Failsafe writes its summary even if it has no tests. */
  private static boolean isReport(Path file) {
    return String.valueOf(file.getFileName()).matches("TEST-.*\\.xml|.*\\.txt");
  }

  /** Adds the flags to the goal's own, unless it takes them from the property already. */
  void addToArgLine(String flags) {
    String own = value(ARG_LINE);
    if (withLateProperties(own).contains(flags)) {
      return;
    }
    Xpp3Dom configuration = execution.getConfiguration();
    Xpp3Dom argLine = configuration.getChild(ARG_LINE);
    if (argLine == null) {
      argLine = new Xpp3Dom(ARG_LINE);
      configuration.addChild(argLine);
    }
    // As it was written, since evaluating an expression twice can change it.
    argLine.setValue(own.isEmpty() ? flags : written(ARG_LINE) + " " + flags);
    // From Maven 4 on, that was a copy.
    execution.setConfiguration(configuration);
  }

  private String withLateProperties(String argLine) {
    Properties properties = module.getProperties();
    for (String name : properties.stringPropertyNames()) {
      argLine = argLine.replace("@{" + name + "}", properties.getProperty(name));
    }
    return argLine;
  }

  boolean hasLeftLog() {
    return !logsBefore.containsAll(ModuleFiles.timesIn(logs).keySet());
  }

  /** One that is told to write no reports has run tests if it could have. */
  boolean hasRunTests() {
    if (isSet("disableXmlReport") && value("useFile").equals("false") && !forks()) {
      return Stream.of("skip", "skipTests", "skipITs").noneMatch(this::isSet)
          && folder("testClassesDirectory").toFile().exists();
    }
    return ModuleFiles.timesIn(reports).entrySet().stream()
        .filter(file -> isReport(file.getKey()))
        .anyMatch(file -> !file.getValue().equals(reportsBefore.get(file.getKey())));
  }

  /** With the cause and the cure. */
  String whyUnwatched() {
    return execution.getArtifactId()
        + " ("
        + execution.getExecutionId()
        + ") "
        + (forks()
            ? "started a JVM that wrote no log to "
                + logs
                + ". Remove any -javaagent flag of your own for txhound, from argLine and from"
                + " JAVA_TOOL_OPTIONS, and do not set mode to off or records to stderr."
            : "ran them inside Maven's own JVM. Set forkCount to 1 or more, and no forkMode.");
  }

  private boolean forks() {
    return !value("forkCount").matches("[0.]+C?") && !value("forkMode").matches("(?i)never|none");
  }

  private boolean isSet(String parameter) {
    return Boolean.parseBoolean(value(parameter));
  }

  private Path folder(String parameter) {
    return evaluator.alignToBaseDirectory(new File(value(parameter))).toPath();
  }

  private String written(String parameter) {
    Xpp3Dom element = execution.getConfiguration().getChild(parameter);
    return element == null ? "" : Objects.toString(element.getValue(), "");
  }

  /** What the goal gets for a parameter. Empty if that is nothing. */
  private String value(String parameter) {
    Xpp3Dom element = execution.getConfiguration().getChild(parameter);
    try {
      Object value = written(parameter).isEmpty() ? null : evaluator.evaluate(written(parameter));
      if (value == null && element != null) {
        value = evaluator.evaluate(element.getAttribute("default-value"));
      }
      return Objects.toString(value, "").strip();
    } catch (ExpressionEvaluationException e) {
      // Maven will say so, as it configures the goal.
      return written(parameter);
    }
  }
}
