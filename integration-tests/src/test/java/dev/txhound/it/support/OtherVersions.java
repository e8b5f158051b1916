package dev.txhound.it.support;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Other versions of a library than the one that all tests share. */
public final class OtherVersions {
  private OtherVersions() {}

  /**
   * The tests' class path, with {@code group:artifact:version} in place of the jars in a folder.
   */
  public static String classPathWith(String jar, String inPlaceOf) throws Exception {
    return fetch(jar) + File.pathSeparator + Jvm.classPathWithout(inPlaceOf);
  }

  private static Path fetch(String jar) throws Exception {
    String[] parts = jar.split(":", -1);
    String name = parts[1] + "-" + parts[2] + ".jar";
    Path local =
        Path.of(
            System.getProperty("maven.repository"),
            parts[0].replace('.', '/'),
            parts[1],
            parts[2],
            name);
    if (Files.exists(local)) {
      return local;
    }
    Path folder = Jvm.withoutAgent().folder;
    try (Project project = new Project(folder)) {
      project.shell(
          0,
          "mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy -DoutputDirectory=. -Dartifact="
              + jar);
      return project.folder.resolve(name);
    }
  }
}
