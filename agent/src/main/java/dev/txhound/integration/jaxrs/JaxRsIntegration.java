package dev.txhound.integration.jaxrs;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** JAX-RS. */
public final class JaxRsIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.classes(
        Role.MEANS_TO_ANSWER,
        "jakarta.ws.rs.container.AsyncResponse",
        "javax.ws.rs.container.AsyncResponse");
  }
}
