package dev.txhound.instrument.integration.db2;

import dev.txhound.instrument.integration.Integration;
import dev.txhound.instrument.integration.Probes;
import dev.txhound.instrument.probe.jdbc.connection.Dialect;
import dev.txhound.support.library.Fit;
import dev.txhound.support.library.Library;
import dev.txhound.support.library.Role;
import dev.txhound.support.sql.Syntax;
import org.jspecify.annotations.NullMarked;

/** Db2's driver. */
@NullMarked
public final class Db2Integration implements Integration {
  public static final Syntax SYNTAX =
      new Syntax(
          Syntax.Trait.QUOTED_NAMES, Syntax.Trait.PLAIN_BACKSLASH, Syntax.Trait.BEGIN_IS_BLOCK);

  @Override
  public void fits(Fit fit) {
    fit.range("Db2's driver", "com.ibm.db2:jcc").at("11.5.7.0", "12.1.5.0");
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
        .speaks(
            "com.ibm.db2.",
            new Dialect(SYNTAX, Dialect.Ddl.JOINS) {
              /** The second state is for a rollback that another error has caused. */
              @Override
              public boolean rolledBack(String sqlState, int vendorCode) {
                return super.rolledBack(sqlState, vendorCode) || sqlState.equals("40506");
              }
            });
  }
}
