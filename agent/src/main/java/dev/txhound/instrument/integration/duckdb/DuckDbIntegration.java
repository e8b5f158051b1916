package dev.txhound.instrument.integration.duckdb;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Syntax;
import org.jspecify.annotations.NullMarked;

/** DuckDB's driver. */
@NullMarked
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
