package dev.txhound.integration.guava;

import static dev.txhound.weave.HookPoint.in;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Api;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;

/** Guava's futures. */
public final class GuavaIntegration implements Integration {

  @Override
  public void fits(Fit fit) {
    fit.range("Guava", "com.google.guava:guava").at("31.1-jre", "33.8.0-jre");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.WAIT, "com.google.common.util.concurrent.(Futures|Uninterruptibles)")
        .methods("get(Un|Checked)\\w*");
  }

  @Override
  public void install(Probes probes) {
    probes.work.waits.awaits(in("com.google.common.util.concurrent.AbstractFuture", "get("));
  }
}
