package dev.txhound.maven;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** The settings that both goals share. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class GateMojo extends AbstractMojo {
  /** Switches the gate off. */
  @Parameter(property = "txhound.skip")
  boolean skip;

  /**
   * The file of known violations. Default: txhound-baseline.txt, beside the topmost pom that has
   * this plugin.
   */
  @Parameter(property = "txhound.baseline")
  File baseline;

  /** Options of the agent, such as allow. A list has commas between its items. */
  @Parameter Map<String, String> options = new LinkedHashMap<>();

  /** Adds each new violation to the baseline. */
  @Parameter(property = "txhound.accept")
  boolean accept;

  /** Gives the baseline's entries of renamed or moved methods their new names. */
  @Parameter(property = "txhound.carryOver")
  boolean carryOver;

  /** Removes the baseline's entries that are fixed, or whose code is gone. */
  @Parameter(property = "txhound.prune")
  boolean prune;

  @Parameter(defaultValue = "${project}", readonly = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  MavenSession session;

  @Parameter(defaultValue = "${plugin}", readonly = true)
  PluginDescriptor plugin;

  final Path jar() {
    return plugin.getArtifacts().stream()
        .filter(artifact -> artifact.getArtifactId().equals("txhound"))
        .findFirst()
        .orElseThrow()
        .getFile()
        .toPath();
  }

  /** The same for a module that is built by itself. */
  final MavenProject top() {
    MavenProject top = project;
    while (top.getParent() != null
        && top.getParent().getBasedir() != null
        && top.getParent().getPlugin(plugin.getPluginLookupKey()) != null) {
      top = top.getParent();
    }
    return top;
  }

  final Path baselineFile() {
    return baseline != null
        ? baseline.toPath()
        : top().getBasedir().toPath().resolve("txhound-baseline.txt");
  }

  /** As {@code key=value}, with a key for each item of a list. */
  final List<String> pairs() {
    List<String> pairs = new ArrayList<>();
    options.forEach(
        (key, value) -> {
          for (String item : Objects.toString(value, "").split(",", -1)) {
            pairs.add(key + "=" + item.strip());
          }
        });
    return pairs;
  }
}
