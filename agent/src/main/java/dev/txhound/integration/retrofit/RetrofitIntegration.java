package dev.txhound.integration.retrofit;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** Retrofit. */
public final class RetrofitIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.WAITS_FOR_IO);
  }
}
