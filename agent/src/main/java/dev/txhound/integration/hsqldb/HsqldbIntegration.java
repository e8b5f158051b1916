package dev.txhound.integration.hsqldb;

import dev.txhound.integration.Integration;
import dev.txhound.integration.Probes;
import dev.txhound.library.Fit;
import dev.txhound.library.Library;
import dev.txhound.library.Role;
import dev.txhound.probe.jdbc.connection.Dialect;
import dev.txhound.sql.Syntax;

/** HSQLDB. */
public final class HsqldbIntegration implements Integration {
  private static final Syntax SYNTAX =
      new Syntax(
          Syntax.Trait.QUOTED_NAMES,
          Syntax.Trait.PLAIN_BACKSLASH,
          Syntax.Trait.BEGIN_IS_BLOCK,
          Syntax.Trait.TEMPORARY_IS_DDL,
          Syntax.Trait.TRUNCATE_IS_WORK);

  @Override
  public void fits(Fit fit) {
    fit.range("HSQLDB", "org.hsqldb:hsqldb").at("2.5.2", "2.7.4");
  }

  @Override
  public void describe(Library library) {
    library.is(Role.DRIVER);
    library.classes(Role.EMBEDDED_DATABASE, "hsqldb:");
  }

  @Override
  public void install(Probes probes) {
    probes
        .jdbc()
        .connections
        .speaks(
            "org.hsqldb.",
            new Dialect(SYNTAX, Dialect.Ddl.COMMITS) {
              @Override
              public boolean isCancel(String sqlState) {
                return sqlState.equals("40502") || super.isCancel(sqlState);
              }
            });
  }
}
