package dev.txhound.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Clears a module's old logs, and puts the agent into the JVMs of its tests. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends GateMojo {
  /** With report, no test fails, and check lists all violations at the end. */
  @Parameter(property = "txhound.mode", defaultValue = "fail")
  String mode = "fail";

  /** The property that gets the flag, after what it has already. */
  @Parameter(defaultValue = "argLine")
  String propertyName = "argLine";

  @Override
  public void execute() throws MojoExecutionException {
    Properties properties = project.getProperties();
    // A build that names the property must find it, even with the gate off.
    properties.putIfAbsent(propertyName, "");
    if (skip) {
      return;
    }
    String flags = flags();
    String before = properties.getProperty(propertyName, "");
    if (!before.contains(flags)) {
      properties.setProperty(propertyName, (before + " " + flags).strip());
    }
    try {
      new Build(this).prepare(flags);
    } catch (IOException e) {
      throw new MojoExecutionException("cannot clear the old logs: " + e, e);
    }
  }

  private String flags() {
    List<String> pairs = pairs();
    // A failed test would end the build before the baseline is written.
    pairs.add("mode=" + (accept || carryOver || prune ? "report" : mode));
    List<String> paths = new ArrayList<>(List.of("dir=" + new ModuleFiles(project).logs));
    if (Files.exists(baselineFile()) || (baseline != null && !accept)) {
      paths.add("baseline=" + baselineFile());
    }
    StringBuilder properties = new StringBuilder();
    for (String path : paths) {
      // In the flag, a comma would end the path.
      if (path.contains(",")) {
        properties.append(" \"-Dtxhound.").append(path).append('"');
      } else {
        pairs.add(path);
      }
    }
    return "\"-javaagent:" + jar() + "=" + String.join(",", pairs) + "\"" + properties;
  }
}
