package dev.txhound.instrument.integration.datasourceproxy;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** datasource-proxy. */
@NullMarked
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
