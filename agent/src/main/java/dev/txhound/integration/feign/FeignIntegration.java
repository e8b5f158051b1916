package dev.txhound.integration.feign;

import dev.txhound.integration.Integration;
import dev.txhound.library.Apis;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Mark;
import dev.txhound.library.Role;

/** Feign. */
public final class FeignIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Feign", "io.github.openfeign:feign-core").at("11.8", "13.17");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }

  @Override
  public void declare(Apis apis) {
    apis.mark(Mark.CLIENT, "feign.", "RequestLine");
  }
}
