package dev.txhound.instrument.integration.feign;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Apis;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Mark;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Feign. */
@NullMarked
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
