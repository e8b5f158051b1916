package dev.txhound.integration.exposed;

import dev.txhound.integration.Integration;
import dev.txhound.library.Api;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;

/** Exposed. */
public final class ExposedIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Exposed", "org.jetbrains.exposed:exposed-core,exposed-jdbc")
        .at("0.38.2", "0.61.0", "1.0.0", "1.6.1");
  }

  @Override
  public void declare(Apis apis) {
    apis.add(Api.Kind.TEMPLATE, "org.jetbrains.exposed.[\\w.]*transactions.[\\w.]+Kt")
        .methods(
            "(transaction|inTopLevelTransaction|suspendTransaction|newSuspendedTransaction)(\\$default)?");
  }
}
