package dev.txhound.instrument.integration.oracle;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** Oracle's driver. */
@NullMarked
public final class OracleIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("Oracle's driver", "com.oracle.database.jdbc:ojdbc11").at("21.5.0.0", "23.26.4.0.0");
  }

  @Override
  public void describe(Library library) {
    library.classes(Role.DRIVER, "oracle.jdbc.", "oracle.net.", "oracle.sql.");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("oracle.jdbc.driver.PhysicalConnection", new OracleDialect());
  }
}
