package dev.txhound.integration.datasourceproxy;

import dev.txhound.integration.Integration;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** datasource-proxy. */
public final class DataSourceProxyIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("datasource-proxy", "net.ttddyy:datasource-proxy").at("1.7", "1.11.1");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.WRAPPER);
  }
}
