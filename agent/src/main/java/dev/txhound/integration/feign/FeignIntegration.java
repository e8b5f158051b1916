package dev.txhound.integration.feign;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Feign. */
public final class FeignIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("13.17");
    library.is(Role.WAITS_FOR_IO);
  }
}
