package dev.txhound.maven;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * One run of Maven, whose modules are judged together. They may be built in parallel.
 *
 * <p>Its state is in the request, which is also its lock, and has only types of Maven and the JDK.
 * A module with a build extension gets its own copy of this plugin's classes, and a daemon keeps
 * them for the next run. Modules are known by their ids, since a forked lifecycle works on a clone.
 */
final class Build {
  private final GateMojo goal;
  private final MavenSession session;
  private final MavenExecutionRequest request;

  private final Set<String> gated;
  private final Set<String> tested;
  private final Set<String> checked;
  private final Map<String, String> flags;
  private final List<String> unwatched;
  private final AtomicInteger runningTests;
  private final AtomicBoolean wantsVerdict;

  /** Until more tests run. */
  private final AtomicBoolean isJudged;

  /** Says why the build fails, by the settings of the first goal that ran. */
  private final AtomicReference<Supplier<Optional<String>>> judge;

  Build(GateMojo goal) {
    this.goal = goal;
    session = goal.session;
    request = session.getRequest();
    gated = shared("gated", HashSet::new);
    tested = shared("tested", HashSet::new);
    checked = shared("checked", HashSet::new);
    flags = shared("flags", HashMap::new);
    unwatched = shared("unwatched", ArrayList::new);
    runningTests = shared("runningTests", AtomicInteger::new);
    wantsVerdict = shared("wantsVerdict", AtomicBoolean::new);
    isJudged = shared("isJudged", AtomicBoolean::new);
    judge = shared("judge", AtomicReference::new);
  }

  @SuppressWarnings("unchecked") // Each name has one type.
  private <T> T shared(String name, Supplier<T> first) {
    synchronized (request) {
      return (T) request.getData().computeIfAbsent("dev.txhound." + name, key -> first.get());
    }
  }

  /** Returns whether this is the first of its module's goals in this run. */
  private boolean join() {
    if (judge.get() == null) {
      judge.set(this::judge);
      BuildListener.add(this, request);
    }
    return gated.add(goal.project.getId());
  }

  /** From now on, the tests of the goal's module get these flags. */
  void prepare(String agentFlags) throws IOException {
    synchronized (request) {
      flags.put(goal.project.getId(), agentFlags);
      // A lifecycle can come here again, and the logs are then this run's own.
      if (join()) {
        new ModuleFiles(goal.project).clear();
        if (TestRun.ranSince(start(), goal.project)) {
          noteUnwatched(
              goal.project, "they ran before the goal prepare-agent. Bind it to an earlier phase.");
        }
      }
    }
  }

  @Nullable String flagsOf(MavenProject module) {
    synchronized (request) {
      return flags.get(module.getId());
    }
  }

  void testsStart(MavenProject module) throws IOException {
    synchronized (request) {
      runningTests.incrementAndGet();
      new ModuleFiles(module).noteLibraries();
    }
  }

  void testsEnd(MavenProject module, TestRun run) {
    synchronized (request) {
      runningTests.decrementAndGet();
      if (run.hasLeftLog()) {
        tested.add(module.getId());
        isJudged.set(false);
      } else if (run.hasRunTests()) {
        noteUnwatched(module, run.whyUnwatched());
      }
    }
  }

  private void noteUnwatched(MavenProject module, String why) {
    unwatched.add("in " + module.getArtifactId() + ", the tests ran without the agent: " + why);
  }

  private void failIfUnwatched() throws MojoFailureException {
    if (!unwatched.isEmpty()) {
      String all = String.join("\n", unwatched);
      unwatched.clear();
      throw new MojoFailureException(all + " To build without txhound, give -Dtxhound.skip.");
    }
  }

  /**
   * Gives the verdict if the goal's module is the last to be checked.
   *
   * @param takesOldLogs whether a module that was not prepared is judged by an earlier run's logs
   */
  void check(boolean takesOldLogs) throws IOException, MojoFailureException {
    synchronized (request) {
      if (!goal.skip) {
        ModuleFiles files = new ModuleFiles(goal.project);
        if (join()) {
          takeUnprepared(files, takesOldLogs);
        }
        files.noteLibraries();
        wantsVerdict.set(true);
        isJudged.set(false);
      }
      failIfUnwatched();
      checked.add(goal.project.getId());
      if (runningTests.get() == 0 && session.getProjects().stream().noneMatch(this::awaitsCheck)) {
        judgeIfDue();
      }
    }
  }

  private void takeUnprepared(ModuleFiles files, boolean takesOldLogs) throws IOException {
    if (!takesOldLogs) {
      files.clearLogsBefore(start());
    }
    if (files.hasLogs()) {
      tested.add(goal.project.getId());
    } else if (TestRun.ranSince(start(), goal.project)) {
      noteUnwatched(goal.project, "the goal prepare-agent did not run. Bind it beside check.");
    }
  }

  private Instant start() {
    return request.getStartTime().toInstant();
  }

  private boolean awaitsCheck(MavenProject module) {
    Plugin plugin = module.getPlugin(goal.plugin.getPluginLookupKey());
    return !checked.contains(module.getId())
        && plugin != null
        && plugin.getExecutions().stream()
            .anyMatch(one -> one.getGoals().contains("check") && !"none".equals(one.getPhase()));
  }

  private void judgeIfDue() throws MojoFailureException {
    if (wantsVerdict.get() && !isJudged.getAndSet(true)) {
      Optional<String> failure = Objects.requireNonNull(judge.get()).get();
      if (failure.isPresent()) {
        throw new MojoFailureException(failure.get());
      }
    }
  }

  /** Gives a verdict that no check was left to give, or else writes the report. */
  void end() throws MojoFailureException {
    synchronized (request) {
      if (!session.getResult().hasExceptions()) {
        failIfUnwatched();
        judgeIfDue();
      }
      unwatched.forEach(goal.getLog()::error);
      // A failed test ends the build before any check, and that is when a report is needed most.
      if (!isJudged.get() && modules().stream().anyMatch(one -> new ModuleFiles(one).hasLogs())) {
        try {
          new Judgement(goal, modules(), tested).report();
        } catch (IOException e) {
          goal.getLog().warn("cannot write txhound's report: " + e.getMessage());
        }
      }
    }
  }

  private Optional<String> judge() {
    List<MavenProject> modules = modules();
    List<MavenProject> resumed =
        modules.stream().filter(one -> !gated.contains(one.getId())).collect(toList());
    if (!resumed.isEmpty()) {
      goal.getLog()
          .info(
              "The build that this one resumes has not passed the check, so these modules are"
                  + " judged as it left them: "
                  + resumed.stream().map(MavenProject::getArtifactId).collect(joining(", ")));
    }
    // A build without its tests, or without some modules, may well have no transaction to show.
    boolean isWhole =
        session.getProjects().size() == allModules().size() && allModules().contains(goal.top());
    try {
      Optional<String> failure =
          new Judgement(goal, modules, tested).check(isWhole && !tested.isEmpty());
      if (failure.isEmpty()) {
        for (MavenProject module : modules) {
          new ModuleFiles(module).markPassed();
        }
      }
      return failure;
    } catch (IOException e) {
      return Optional.of("cannot run txhound: " + e.getMessage());
    }
  }

  private List<MavenProject> allModules() {
    return Objects.requireNonNullElse(session.getAllProjects(), session.getProjects());
  }

  /** After a failed check, Maven's advice is to resume at the last module, which may be clean. */
  private List<MavenProject> modules() {
    return allModules().stream()
        .filter(
            module ->
                gated.contains(module.getId())
                    || (request.getResumeFrom() != null
                        && !session.getProjects().contains(module)
                        && new ModuleFiles(module).isUnjudged()))
        .collect(toList());
  }
}
