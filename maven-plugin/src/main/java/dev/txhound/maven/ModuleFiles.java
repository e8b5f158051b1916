package dev.txhound.maven;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.project.MavenProject;

/** What the gate keeps in a module's build folder. */
final class ModuleFiles {
  final Path logs;

  /**
   * The module's class path, which Maven takes away when its next goal starts. It stays until a
   * check has passed, so it also tells a resumed build that the module's verdict is still due.
   */
  private final Path libraries;

  private final MavenProject module;

  ModuleFiles(MavenProject module) {
    this.module = module;
    this.logs = Path.of(module.getBuild().getDirectory(), "txhound");
    this.libraries = logs.resolveSibling("txhound-unjudged.txt");
  }

  void clear() throws IOException {
    delete(logs);
    Files.deleteIfExists(libraries);
  }

  void clearLogsBefore(Instant start) throws IOException {
    for (Map.Entry<Path, Instant> log : timesIn(logs).entrySet()) {
      if (log.getValue().isBefore(start)) {
        Files.delete(log.getKey());
      }
    }
  }

  boolean hasLogs() {
    return !timesIn(logs).isEmpty();
  }

  /** Call it during a goal that has the module's dependencies resolved. */
  void noteLibraries() throws IOException {
    Files.createDirectories(libraries.getParent());
    Files.write(
        libraries,
        module.getArtifacts().stream()
            .filter(one -> one.getFile() != null && one.getFile().exists())
            .filter(one -> one.getArtifactHandler().isAddedToClasspath())
            .filter(one -> !Artifact.SCOPE_TEST.equals(one.getScope()))
            .map(one -> one.getFile().getPath())
            .collect(toList()));
  }

  List<String> libraries() throws IOException {
    return isUnjudged() ? Files.readAllLines(libraries) : List.of();
  }

  boolean isUnjudged() {
    return Files.exists(libraries);
  }

  void markPassed() throws IOException {
    Files.deleteIfExists(libraries);
  }

  /** When each file beneath a folder was last written. Empty if there is no such folder. */
  static Map<Path, Instant> timesIn(Path folder) {
    Map<Path, Instant> times = new HashMap<>();
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      if (file.isDirectory()) {
        times.putAll(timesIn(file.toPath()));
      } else {
        times.put(file.toPath(), Instant.ofEpochMilli(file.lastModified()));
      }
    }
    return times;
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toArray(Path[]::new)) {
          Files.delete(file);
        }
      }
    }
  }
}
