package dev.txhound.instrument.integration.exposed;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Api;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import org.jspecify.annotations.NullMarked;

/** Exposed. */
@NullMarked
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
