package dev.txhound.instrument.integration.hsqldb;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Syntax;
import org.jspecify.annotations.NullMarked;

/** HSQLDB. */
@NullMarked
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
