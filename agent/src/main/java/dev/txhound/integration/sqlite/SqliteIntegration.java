package dev.txhound.integration.sqlite;

import dev.txhound.integration.Integration;
import dev.txhound.library.Library;
import dev.txhound.library.Role;

/** SQLite's driver. */
public final class SqliteIntegration implements Integration {
  @Override
  public void describe(Library library) {
    library.testedWith("3.54.1.0");
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "sqlite:");
  }
}
