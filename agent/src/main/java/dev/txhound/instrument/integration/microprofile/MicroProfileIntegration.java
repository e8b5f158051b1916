package dev.txhound.instrument.integration.microprofile;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Mark;
import org.jspecify.annotations.NullMarked;

/** MicroProfile's REST client and fault tolerance. */
@NullMarked
public final class MicroProfileIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range(
            "MicroProfile Fault Tolerance",
            "org.eclipse.microprofile.fault-tolerance:microprofile-fault-tolerance-api")
        .at("3.0", "4.1.2");
    fit.range(
            "MicroProfile REST Client",
            "org.eclipse.microprofile.rest.client:microprofile-rest-client-api")
        .at("2.0", "4.0");
  }

  @Override
  public void declare(Apis apis) {
    apis.mark(Mark.CLIENT, "org.eclipse.microprofile.", "rest.client.inject.RegisterRestClient");
    apis.mark(Mark.ASYNCHRONOUS, "org.eclipse.microprofile.", "faulttolerance.Asynchronous");
  }
}
