package dev.txhound.instrument.integration.derby;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Syntax;
import org.jspecify.annotations.NullMarked;

/** Derby. */
@NullMarked
public final class DerbyIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Derby", "org.apache.derby:derby").at("10.14.2.0", "10.17.1.0");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "derby:");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .connections
        .speaks(
            "org.apache.derby.",
            new Dialect(Syntax.STRICT, Dialect.Ddl.JOINS) {
              @Override
              public boolean isCancel(String sqlState) {
                return sqlState.equals("XCL52");
              }

              /** All of this class do, even a lock timeout. */
              @Override
              public boolean rolledBack(String sqlState, int vendorCode) {
                return sqlState.startsWith("40");
              }
            });
  }
}
