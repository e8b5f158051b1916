package dev.txhound.instrument.integration.quartz;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.weave.HookPoint;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Quartz, whose thread pool is no {@code Executor}. */
@NullMarked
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
