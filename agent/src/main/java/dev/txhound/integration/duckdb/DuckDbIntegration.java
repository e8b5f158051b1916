package dev.txhound.integration.duckdb;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** DuckDB's driver. */
public final class DuckDbIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "duckdb:");
  }
}
