package dev.txhound.integration.datasourceproxy;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** datasource-proxy. */
public final class DataSourceProxyIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
  }
}
