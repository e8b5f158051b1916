package dev.txhound.integration.quartz;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.weave.HookPoint;

/** Quartz, whose thread pool is no {@code Executor}. */
public final class QuartzIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Quartz", "org.quartz-scheduler:quartz").at("2.3.2", "2.5.2");
  }

  @Override
  public void install(Probes probes) {
    probes.work.runs(HookPoint.in("org.quartz.core.JobRunShell", "run("));
  }
}
