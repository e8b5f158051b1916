package dev.txhound.instrument.integration.sqlserver;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import org.jspecify.annotations.NullMarked;

/** SQL Server's driver. */
@NullMarked
public final class SqlServerIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("SQL Server's driver", "com.microsoft.sqlserver:mssql-jdbc")
        .at("10.2.1.jre8", "13.6.2.jre11");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .connections
        .speaks("com.microsoft.sqlserver.jdbc.SQLServerConnection", new SqlServerDialect());
  }
}
