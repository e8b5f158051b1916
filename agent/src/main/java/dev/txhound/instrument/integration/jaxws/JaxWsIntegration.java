package dev.txhound.instrument.integration.jaxws;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Mark;
import org.jspecify.annotations.NullMarked;

/** SOAP through Jakarta XML Web Services, under both of its names. */
@NullMarked
public final class JaxWsIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Web Services Metadata")
        .in("jakarta.jws:jakarta.jws-api")
        .at("2.1.0", "3.0.0")
        .in("jakarta.xml.ws:jakarta.xml.ws-api")
        .at("4.0.3")
        .before("3.0.0", "javax.")
        .since("3.0.0", "jakarta.");
  }

  @Override
  public void declare(Apis apis) {
    apis.mark(Mark.CLIENT_OR_SERVER, "", "jakarta.jws.WebService", "javax.jws.WebService");
  }
}
