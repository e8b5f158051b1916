package dev.txhound.instrument.integration.fit;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Maven's local repository. Maven itself fetches what that lacks, with the build's settings. */
final class Repository {
  private static final Path ROOT =
      Path.of(
          System.getProperty(
              "maven.repository", System.getProperty("user.home") + "/.m2/repository"));

  private static final String POM =
      "<project><modelVersion>4.0.0</modelVersion>%s<packaging>pom</packaging><properties><artifact>%s</artifact></properties></project>";
  private static final String PARENT =
      "<groupId>fit</groupId><artifactId>jars</artifactId><version>1</version>";

  /** Later versions also fetch each jar's pom, with all its parents and imports. */
  private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:2.8";

  private static final String BUILD =
      "<build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><version>"
          + PLUGIN.split(":", -1)[2]
          + "</version>"
          + "<executions><execution><phase>validate</phase><goals><goal>get</goal></goals></execution></executions>"
          + "<configuration><transitive>false</transitive></configuration></plugin></plugins></build>";

  private Repository() {}

  /** Takes {@code group:artifact:version}. */
  static Path fileOf(String jar) {
    String[] parts = jar.split(":", -1);
    return ROOT.resolve(
        Path.of(
            parts[0].replace('.', '/'), parts[1], parts[2], parts[1] + "-" + parts[2] + ".jar"));
  }

  /** Returns the file with Maven's output, which says why a jar is still missing. */
  static Path fetch(Collection<String> jars) throws IOException, InterruptedException {
    List<String> missing =
        jars.stream().filter(jar -> !Files.exists(fileOf(jar))).distinct().collect(toList());
    Path folder = Path.of("target", "fit").toAbsolutePath();
    Path output = folder.resolve("maven.log");
    if (!missing.isEmpty()) {
      writeProject(folder, missing);
      new ProcessBuilder(command())
          .directory(folder.toFile())
          .redirectErrorStream(true)
          .redirectOutput(output.toFile())
          .start()
          .waitFor();
    }
    return output;
  }

  /** A module for each jar, so that they come side by side. Their parent only loads the plugin. */
  private static void writeProject(Path folder, List<String> jars) throws IOException {
    Files.createDirectories(folder);
    StringBuilder modules = new StringBuilder();
    for (String jar : jars) {
      String name = jar.replace(':', '-');
      String module =
          "<parent>"
              + PARENT
              + "<relativePath>pom.xml</relativePath></parent><artifactId>"
              + name
              + "</artifactId>";
      Files.writeString(folder.resolve(name + ".xml"), String.format(POM, module, jar));
      modules.append("<module>").append(name).append(".xml</module>");
    }
    String root = PARENT + BUILD + "<modules>" + modules + "</modules>";
    Files.writeString(folder.resolve("pom.xml"), String.format(POM, root, PLUGIN));
  }

  private static List<String> command() {
    String home = System.getProperty("maven.home");
    String program = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    List<String> command = new ArrayList<>();
    command.add(home == null ? program : Path.of(home, "bin", program).toString());
    command.addAll(
        List.of("-B", "-T", "12", "--fail-at-end", "-Dmaven.repo.local=" + ROOT, "validate"));
    addFile(command, "--settings", System.getProperty("maven.settings", ""));
    addFile(command, "--global-settings", System.getProperty("maven.globalSettings", ""));
    if ("offline=true".equals(System.getProperty("maven.network"))) {
      command.add("--offline");
    }
    return command;
  }

  private static void addFile(List<String> command, String option, String file) {
    if (new File(file).isFile()) {
      command.addAll(List.of(option, file));
    }
  }
}
