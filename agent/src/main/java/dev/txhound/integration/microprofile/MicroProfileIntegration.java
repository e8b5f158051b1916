package dev.txhound.integration.microprofile;

import dev.txhound.integration.Integration;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.library.Mark;

/** MicroProfile's REST client and fault tolerance. */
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
