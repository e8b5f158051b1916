package dev.txhound.instrument.integration.jaxrs;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** JAX-RS. */
@NullMarked
public final class JaxRsIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("JAX-RS", "jakarta.ws.rs:jakarta.ws.rs-api")
        .at("2.1.6", "3.0.0", "4.0.0")
        .before("3.0.0", "javax.")
        .since("3.0.0", "jakarta.");
  }

  @Override
  public void describe(Library library) {
    library.classes(
        Role.MEANS_TO_ANSWER,
        "jakarta.ws.rs.container.AsyncResponse",
        "javax.ws.rs.container.AsyncResponse");
  }

  @Override
  public void declare(Apis apis) {
    for (String api : List.of("jakarta.ws.rs.client.", "javax.ws.rs.client.")) {
      apis.client(api + "(Invocation(.Builder)?|\\w+Invoker)")
          .methods("get|post|put|delete|head|options|method|invoke|submit")
          .named(api + "Invocation");
    }
  }
}
