package dev.txhound.integration.duckdb;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.connection.Dialect;
import dev.txhound.sql.Syntax;

/** DuckDB's driver. */
public final class DuckDbIntegration implements Integration {
  @Override
  public void fits(Fit fit) {
    fit.range("DuckDB", "org.duckdb:duckdb_jdbc").at("0.4.0", "2.0.0.1");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "duckdb:");
  }

  @Override
  public void install(Probes probes) {
    probes.jdbc().connections.speaks("org.duckdb.", new Dialect(Syntax.UNKNOWN, Dialect.Ddl.JOINS));
  }
}
