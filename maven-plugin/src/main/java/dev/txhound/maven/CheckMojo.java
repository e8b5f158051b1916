package dev.txhound.maven;

import java.io.IOException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * In the last module of a build: scans all modules, writes the report, and fails on a violation
 * outside the baseline.
 */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class CheckMojo extends GateMojo {
  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  @SuppressWarnings("NullAway.Init")
  MojoExecution execution;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    try {
      new Build(this).check(execution.getSource() == MojoExecution.Source.CLI);
    } catch (IOException e) {
      throw new MojoExecutionException("cannot run txhound: " + e, e);
    }
  }
}
